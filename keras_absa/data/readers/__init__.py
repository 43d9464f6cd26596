"""Labelled files, in whichever format they come."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from keras_absa.data.lines import read_lines
from keras_absa.data.readers.marked import read_three_lines
from keras_absa.data.readers.semeval import read_xml
from keras_absa.data.readers.tabular import read_table
from keras_absa.data.records import Corpus


def read(path: Path, columns: Mapping[str, str] | None = None) -> Corpus:
    """The examples in a labelled file.

    `columns` maps any of `text`, `aspect`, `label`, `start` and `end` to a table's header.
    """
    if path.suffix.lower() not in (".csv", ".tsv", ".jsonl"):
        # Names such as `.xml.seg` and `.xml.gold` say little, so the first line decides.
        first = next((line for _, line in islice(read_lines(path), 100) if line.strip()), "")
        if "$T$" in first:
            return read_three_lines(path)
        if first.lstrip().startswith("<"):
            return read_xml(path)
    return read_table(path, columns or {})
