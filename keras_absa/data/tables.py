"""The rows of a table, one at a time."""

import csv
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from keras_absa.data.columns import find_column, matching_columns
from keras_absa.data.lines import MAX_ROW_CHARACTERS, fault, read_lines
from keras_absa.errors import AbsaError

Rows = Iterator[tuple[int, dict[str, Any]]]
Cells = Iterator[tuple[int, list[str]]]

_SEPARATORS = ",\t;|"
_TITLE_ROWS = 20


def read_rows(path: Path, text_column: str | None = None) -> Rows:
    """Each row as `{header: value}`, with the line on which it starts."""
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        return _json_rows(path)
    return _csv_rows(path, text_column)


def _json_rows(path: Path) -> Rows:
    for number, line in read_lines(path):
        if line.strip():
            try:
                row = json.loads(line)
            except (ValueError, RecursionError):
                row = None
            if not isinstance(row, dict):
                raise fault(path, number, "not a JSON object. Write one whole object a line.")
            yield number, row


def _csv_cells(path: Path, separator: str) -> Cells:
    csv.field_size_limit(MAX_ROW_CHARACTERS)
    reader = csv.reader((line for _, line in read_lines(path)), delimiter=separator)
    number = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise fault(path, number, f"{error}. Check the row's quotes.") from error


def _csv_rows(path: Path, text_column: str | None) -> Rows:
    tops = [
        (separator, number, [cell.strip() for cell in cells])
        for separator in _SEPARATORS
        for number, cells in islice(_csv_cells(path, separator), _TITLE_ROWS)
    ]
    if not tops:
        raise AbsaError(f"{path} is empty.")
    separator, first, headers = max(
        tops,
        key=lambda top: (
            bool(matching_columns(top[2], "text", text_column)),
            sum(map(bool, top[2])) > 1,
            -top[1],
        ),
    )
    find_column(path, headers, "text", text_column)
    for number, cells in _csv_cells(path, separator):
        if number > first:
            yield number, dict(zip(headers, cells + [""] * len(headers), strict=False))
