"""Named datasets. `--help` lists them, so the readers are imported only when one is loaded."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from keras_absa.data.downloads import fetch
from keras_absa.data.records import Corpus
from keras_absa.errors import AbsaError

Split = Literal["train", "validation", "test"]

_HERE = Path(__file__).parent
_HOST = "https://raw.githubusercontent.com"


def _files(folder: str, train: str = "train.raw", test: str = "test.raw") -> dict[Split, str]:
    return {"train": f"{folder}/{train}", "test": f"{folder}/{test}"}


_FILES: dict[str, dict[Split, str]] = {
    "sample": _files("sample", "train.jsonl", "test.jsonl"),
    "rest14": _files("rest14"),
    "lap14": _files("lap14"),
    "rest15": _files("rest15"),
    "rest16": _files("rest16"),
    "twitter": _files("twitter"),
    "mams": _files("mams", "train.xml", "test.xml") | {"validation": "mams/val.xml"},
    "tshirt": _files("tshirt"),
    "semeval16_es": _files(
        "semeval16_es", "restaurants_train_spanish.xml", "restaurants_test_spanish.xml"
    ),
}
# The original XML also has the sentences with no aspect, which extraction needs.
_COMPLETE_FILES = _FILES | {
    "rest14": _files("semeval14", "Restaurants_Train_v2.xml", "Restaurants_Test_Gold.xml"),
    "lap14": _files("semeval14", "Laptop_Train_v2.xml", "Laptops_Test_Gold.xml"),
    "rest15": _files(
        "semeval15", "ABSA-15_Restaurants_Train_Final.xml", "ABSA15_Restaurants_Test.xml"
    ),
    "rest16": _files(
        "semeval16", "ABSA16_Restaurants_Train_SB1_v2.xml", "EN_REST_SB1_TEST.xml.gold"
    ),
}
NAMES = tuple(_FILES)
ARTS = "arts"  # A test set only.


def load_split(name: str, split: Split, complete: bool = False) -> Corpus | None:
    """One split of a named dataset, or None if it has no such split.

    The SemEval sets come in the form that papers score, or with `complete` as the original XML.
    """
    from keras_absa.data.readers import read

    if name not in NAMES:
        raise AbsaError(f"There is no dataset {name!r}. Choose from: {', '.join(NAMES)}.")
    relative = (_COMPLETE_FILES if complete else _FILES)[name].get(split)
    if relative is None:
        return None
    path = _HERE / relative if name == "sample" else source_file(relative)
    return replace(read(path), source=f"{name} {split}")


def load_test(name: str, complete: bool = False) -> Corpus:
    """The test split, which every named dataset has."""
    if name == ARTS:
        from keras_absa.data.readers import read_arts

        groups = read_arts(source_file("arts/laptop_test_enriched.json"))
        return Corpus(ARTS, [replace(e, group=key) for key in groups for e in groups[key]])
    corpus = load_split(name, "test", complete)
    assert corpus
    return corpus


def source_file(relative: str) -> Path:
    """A file listed in `pins.json`, from `$KERAS_ABSA_DATA` if that is set, or else downloaded."""
    pins = {
        name: (f"{_HOST}/{commit}/{quote(path)}", sha256)
        for commit, files in json.loads((_HERE / "pins.json").read_bytes()).items()
        for name, (path, sha256) in files.items()
    }
    if relative not in pins:
        raise AbsaError(f"There is no source file {relative!r}. Choose from: {', '.join(pins)}.")
    folder = os.environ.get("KERAS_ABSA_DATA")
    if not folder:
        return fetch(*pins[relative], name=f"datasets/{relative}")
    path = Path(folder).expanduser() / relative
    if not path.is_file():
        raise AbsaError(
            f"{path} is missing. Put the file there, or unset KERAS_ABSA_DATA to download it."
        )
    return path
