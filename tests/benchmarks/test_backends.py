import sys

import keras
import numpy as np
import pytest

from benchmarks import backends


def test_a_gradient_that_differs_from_the_reference_fails(tmp_path, monkeypatch, capsys):
    reference = tmp_path / "reference.npz"
    monkeypatch.setattr(backends, "PRESETS", {"ec": backends.PRESETS["ec"]})
    monkeypatch.setattr(keras.config, "set_dtype_policy", lambda policy: None)
    monkeypatch.setattr(sys, "argv", ["backends", str(reference)])
    backends.main()
    backends.main()
    assert "ec gradient" in capsys.readouterr().out

    stored = dict(np.load(reference))
    np.savez(reference, **stored | {"ec gradient": stored["ec gradient"] * 1.001})
    with pytest.raises(SystemExit, match="differ by more than"):
        backends.main()
