"""Tables with one aspect a row, or with a list of aspects in each row."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from keras_absa.data.columns import ROLES, find_column, matching_columns
from keras_absa.data.lines import fault
from keras_absa.data.readers.mentions import Mention, assemble
from keras_absa.data.records import Corpus, Span
from keras_absa.data.tables import Rows, read_rows
from keras_absa.errors import AbsaError


def read_table(path: Path, columns: Mapping[str, str]) -> Corpus:
    """A list of aspects is taken to be all that its text has. Single rows promise no such thing."""
    rows = read_rows(path, columns.get("text"))
    first = next(rows, None)
    if first is None:
        raise AbsaError(f"{path} has no rows. Each needs a text, an aspect and a label.")
    rows = chain([first], rows)
    nested = isinstance(first[1].get("aspects"), list)
    mentions = row_mentions(path, _unnest(path, rows) if nested else rows, columns)
    return assemble(path, mentions, complete=nested)


def row_mentions(path: Path, rows: Rows, columns: Mapping[str, str]) -> Iterator[Mention]:
    """One mention for each row."""

    @cache
    def layout(headers: tuple[str, ...]) -> dict[str, str]:
        required = {"text"} if "aspects" in headers else {"text", "aspect", "label", *columns}
        return {
            role: find_column(path, headers, role, columns.get(role))
            for role in ROLES
            if role in required or matching_columns(headers, role, columns.get(role))
        }

    for line, row in rows:
        cells = {role: _text(row[header]) for role, header in layout(tuple(row)).items()}
        ordinal = cells.get("ordinal", "").strip()
        yield Mention(
            line,
            cells["text"],
            cells.get("aspect"),
            cells.get("label", ""),
            offsets(cells.get("start"), cells.get("end")),
            _index(ordinal) if ordinal else None,
        )


def offsets(start: str | None, end: str | None) -> Span | None:
    """The span that two cells give, or None unless both are filled."""
    return (_index(start), _index(end)) if start and end and start.strip() and end.strip() else None


def _index(cell: str) -> int:
    """A cell's whole number, or -1, which no text has a place for."""
    match = re.fullmatch(r"(\d{1,9})(?:[.,]0+)?", cell.strip())
    return int(match[1]) if match else -1


def _text(value: Any) -> str:
    return "" if value is None else str(value)


def _unnest(path: Path, rows: Rows) -> Rows:
    for line, row in rows:
        aspects = row.get("aspects")
        if not isinstance(aspects, list) or not all(isinstance(each, dict) for each in aspects):
            raise fault(path, line, '"aspects" must be a list of objects, or [] if there are none.')
        if not aspects:
            yield line, row
        rest = {header: value for header, value in row.items() if header != "aspects"}
        for aspect in aspects:
            yield line, rest | aspect
