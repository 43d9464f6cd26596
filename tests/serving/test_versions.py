import json
import shutil

import pytest

import keras_absa
from keras_absa.errors import AbsaError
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
