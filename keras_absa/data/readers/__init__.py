"""Labelled files, in whichever format they come."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from keras_absa.data.lines import filled_lines
from keras_absa.data.readers import marked, tokens
from keras_absa.data.readers.arts import read_arts
from keras_absa.data.readers.semeval import read_xml
from keras_absa.data.readers.tabular import read_table
from keras_absa.data.records import Corpus
from keras_absa.data.tables import TABLE_SUFFIXES

__all__ = ["read", "read_arts"]

# Names such as `.xml.seg`, `.xml.gold` and `.txt` say little, so the first lines decide.
_SIGNS = (
    (marked.PLACEHOLDER.search, marked.read_three_lines),
    (marked.BRACKETED.search, marked.read_bracketed),
    (tokens.TRIPLETS.search, tokens.read_triplets),
    (tokens.TAGGED.fullmatch, tokens.read_tagged),
    (lambda line: line.startswith("<"), read_xml),
)


def read(path: Path, columns: Mapping[str, str] | None = None) -> Corpus:
    """The examples in a labelled file.

    `columns` maps any of `text`, `aspect`, `label`, `start` and `end` to a table's header.
    """
    suffix = path.suffix.lower()
    if suffix == ".xml":
        return read_xml(path)
    if suffix not in TABLE_SUFFIXES:
        for _, line in islice(filled_lines(path), 5):
            for shows, reader in _SIGNS:
                if shows(line):
                    return reader(path)
    return read_table(path, columns or {})
