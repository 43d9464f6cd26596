"""An aspect as a file gives it, and its place in the text."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import islice

import regex

from keras_absa.data.labels import clean_label
from keras_absa.data.records import Aspect, Span
from keras_absa.data.words import WORD, find_terms, fold

_WORD = regex.compile(WORD)


@dataclass(frozen=True)
class Mention:
    """A `term` of None only says that the text is there: it may have no aspect."""

    line: int
    text: str
    term: str | None = None
    label: str = ""
    span: Span | None = None
    # Without a span, which of the term's occurrences is meant.
    ordinal: int | None = None


class Flaw(Enum):
    """What a skipped row has, and what to do when many have it."""

    TEXT = "no text", "Check that the text column is the right one."
    TERM = "no aspect", "Check that the aspect column is the right one, or remove these rows."
    LABEL = "no label", "Check that the label column is the right one, or remove these rows."
    ABSENT = (
        "an aspect that is not in the text",
        "Aspects must be whole words of the text, not categories.",
    )
    OFFSETS = (
        "offsets that do not match the aspect",
        "Offsets count characters from 0, not words or bytes, and the end is just past the last "
        "one. Correct them, or leave them out.",
    )


def offsets(start: str | None, end: str | None) -> Span | None:
    """The span that two cells give, or None unless both are filled."""
    first, last = index(start), index(end)
    return None if first is None or last is None else (first, last)


def index(cell: str | None) -> int | None:
    """A cell's whole number, None if it is empty, or else -1, which no text has a place for."""
    number = clean_label(cell or "")  # Spreadsheets spell numbers and blanks as they do labels.
    if not number:
        return None
    return int(number) if number.isdecimal() and len(number) < 10 else -1


class Locator:
    """Places the mentions of one text, without splitting it again for each."""

    def __init__(self, text: str, mentions: list[Mention]) -> None:
        self.text = text
        terms = list({mention.term for mention in mentions if mention.term and not mention.span})
        self.matches = dict(zip(terms, find_terms(text, terms), strict=True)) if terms else {}

    def place(self, mention: Mention) -> Aspect | Flaw:
        """The mention as an aspect of whole words, or why it cannot be one."""
        term, label = mention.term or "", clean_label(mention.label)
        if not self.text.strip():
            return Flaw.TEXT
        if not _WORD.search(term):
            return Flaw.TERM
        if not label:
            return Flaw.LABEL
        if mention.span is None:
            span = self._occurrence(term, mention.ordinal)
            return Aspect(*span, label) if span else Flaw.ABSENT
        start, end = mention.span
        in_text = 0 <= start < end <= len(self.text)
        if not in_text or fold(self.text[start:end]).split() != fold(term).split():
            return Flaw.OFFSETS
        # Models see whole words, so a span that cuts one takes all of it.
        first = bisect_right(self._words, start, key=lambda word: word[1])
        last = bisect_left(self._words, end, key=lambda word: word[0]) - 1
        return Aspect(self._words[first][0], self._words[last][1], label)

    @cached_property
    def _words(self) -> list[Span]:
        return [match.span() for match in _WORD.finditer(self.text)]

    def _occurrence(self, term: str, ordinal: int | None) -> Span | None:
        matches, count = self.matches[term], ordinal or 0
        if count < 0:
            return None
        if ordinal is not None:
            # SetFit's ordinal counts exact substrings, even those inside other words.
            exact = next(islice(re.finditer(re.escape(term), self.text), count, None), None)
            if exact and exact.span() in matches:
                return exact.span()
        return matches[count] if count < len(matches) else None
