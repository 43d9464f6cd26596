import json
import shutil
from pathlib import Path

import pytest

import keras_absa
from keras_absa.errors import AbsaError
from keras_absa.serving.description import Description
from keras_absa.serving.export import export
from keras_absa.serving.network import restore
from keras_absa.serving.versions import find_model, publish


def test_publishing_takes_the_next_number_and_a_name_finds_the_newest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    base = tmp_path / "saved_models" / "mine"
    for name in ("2", "9", ".run-1"):
        (base / name).mkdir(parents=True)
        (base / name / "model.json").touch()
    assert publish(base / ".run-1", base) == base / "10"
    assert find_model("mine").resolve() == find_model(base) == base / "10"
    assert find_model(base / "2") == base / "2"
    with pytest.raises(AbsaError, match="No trained model at 'other'"):
        find_model("other")


def test_a_moved_model_gives_the_same_answers(analyzer_of, trained, tmp_path):
    original = analyzer_of("ec")
    moved = keras_absa.load(shutil.copytree(trained("ec"), tmp_path / "moved"))
    question = ["An awful bed."], [["bed"]]
    assert moved.predict(*question) == original.predict(*question)


@pytest.mark.parametrize(
    "part", ["model.json", "saved_model.pb", "variables/variables.data-00000-of-00001"]
)
def test_a_damaged_folder(trained, tmp_path, part):
    folder = shutil.copytree(trained("mi_bigru"), tmp_path / "1")
    (folder / part).write_bytes((folder / part).read_bytes()[:99])
    with pytest.raises(AbsaError, match="is damaged"):
        keras_absa.load(folder)


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    (tmp_path / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(AbsaError, match="Upgrade"):
        keras_absa.load(tmp_path)


def test_a_stored_model_of_format_1_still_opens_whole(tmp_path):
    """Never make this archive again: it stands for the models that users have stored."""
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), tmp_path / "old")
    export(restore(tmp_path / "old"), Description.read(tmp_path / "old"), tmp_path / "again")
    for name in ("old", "again"):
        [result] = keras_absa.load(tmp_path / name).predict(
            ["The soup was lovely. An odd bed, poor too."]
        )
        assert [(a.term, a.sentiment, a.confidence) for a in result.aspects] == [
            ("soup", "positive", pytest.approx(0.99994, abs=1e-4)),
            ("bed", "negative", pytest.approx(0.86812, abs=1e-4)),
        ]
