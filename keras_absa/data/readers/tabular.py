"""Tables with one aspect a row, or with a list of aspects in each row."""

from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from keras_absa.data.columns import ROLES, find_column, matching_columns
from keras_absa.data.grids import Rows, cell_text
from keras_absa.data.lines import fault
from keras_absa.data.readers.assembly import assemble
from keras_absa.data.readers.mentions import Mention, index, offsets
from keras_absa.data.records import Corpus
from keras_absa.data.tables import read_rows
from keras_absa.errors import AbsaError


def read_table(path: Path, columns: Mapping[str, str]) -> Corpus:
    """A list of aspects is taken to be all that its text has. Single rows promise no such thing."""
    rows = read_rows(path, columns.get("text"))
    first = next(rows, None)
    if first is None:
        raise AbsaError(f"{path} has no rows. Each needs a text, an aspect and a label.")
    rows = chain([first], rows)
    layout = Layout(path, columns)
    for header in matching_columns(first[1], "aspects"):
        if isinstance(first[1][header], list):
            return assemble(path, _nested_mentions(layout, rows, header), complete=True)
    return assemble(path, (layout.mention(line, row, row) for line, row in rows))


class Layout:
    """Reads cells by their role. In JSON, each row can have headers of its own."""

    def __init__(self, path: Path, columns: Mapping[str, str]) -> None:
        self.path = path
        self.columns = columns
        # The first row must have these. A later one that lacks any is skipped, with a note.
        self.required = {"text", "aspect", "label", *columns}
        self.known: dict[tuple[str, ...], str | None] = {}

    def cell(self, row: dict[str, Any], role: str) -> str:
        key, chosen = (role, *row), self.columns.get(role)
        if key not in self.known:
            wanted = role in self.required or matching_columns(row, role, chosen)
            self.known[key] = find_column(self.path, row, role, chosen) if wanted else None
            self.required.discard(role)
        header = self.known[key]
        return cell_text(row[header]) if header else ""

    def mention(self, line: int, row: dict[str, Any], aspect: dict[str, Any]) -> Mention:
        text = self.cell(row, "text")
        term, label, start, end, ordinal = (self.cell(aspect, role) for role in ROLES[1:])
        return Mention(line, text, term, label, offsets(start, end), index(ordinal))


def _nested_mentions(layout: Layout, rows: Rows, header: str) -> Iterator[Mention]:
    for line, row in rows:
        aspects = row.get(header)
        if not isinstance(aspects, list) or not all(isinstance(each, dict) for each in aspects):
            message = f"{header!r} must be a list of objects. Write [] if there are none."
            raise fault(layout.path, line, message)
        yield Mention(line, layout.cell(row, "text"))
        yield from (layout.mention(line, row, aspect) for aspect in aspects)
