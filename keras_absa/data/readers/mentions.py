"""From what a file says about each aspect to checked examples. Every format ends here."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import regex

from keras_absa.data.labels import CONFLICT, clean_label
from keras_absa.data.lines import fault
from keras_absa.data.records import Aspect, Corpus, Example, Span
from keras_absa.data.words import MAX_TEXT_BYTES, WORD, find_terms, fold
from keras_absa.errors import AbsaError

_WORD = regex.compile(WORD)

# Why a row is skipped, and the likely cause when many are.
_FIXES = {
    "no text": "Check that the text column is the right one.",
    "no aspect": "Check that the aspect column is the right one, and remove rows without one.",
    "no label": "Check that the label column is the right one, and label every row.",
    "an aspect that is not in the text": "Aspects must be words of the text, not categories.",
    "offsets that do not match the aspect": "Offsets count characters from 0, not words or bytes, "
    "and the end is just past the last one. Correct them, or leave them out.",
}


@dataclass(frozen=True)
class Mention:
    """One aspect as a file gives it. A `term` of None stands for a text that has no aspect."""

    line: int
    text: str
    term: str | None = None
    label: str = ""
    span: Span | None = None
    # Without a span, which of the term's matches is meant.
    ordinal: int | None = None


class _Skipped(Exception):
    """Its argument is a key of `_FIXES`."""


class _Locator:
    """Finds mentions in one text, which it splits only once."""

    def __init__(self, text: str, mentions: list[Mention]) -> None:
        self.text = text
        terms = list({mention.term for mention in mentions if mention.term and not mention.span})
        self.matches = dict(zip(terms, find_terms(text, terms), strict=True)) if terms else {}

    @cached_property
    def words(self) -> list[Span]:
        return [match.span() for match in _WORD.finditer(self.text)]

    def locate(self, mention: Mention) -> Span:
        term = mention.term or ""
        if not self.text.strip():
            raise _Skipped("no text")
        if not _WORD.search(term):
            raise _Skipped("no aspect")
        if not mention.label.strip():
            raise _Skipped("no label")
        if mention.span is None:
            if not 0 <= (mention.ordinal or 0) < len(self.matches[term]):
                raise _Skipped("an aspect that is not in the text")
            return self.matches[term][mention.ordinal or 0]
        start, end = mention.span
        in_text = 0 <= start < end <= len(self.text)
        if not in_text or fold(self.text[start:end]).split() != fold(term).split():
            raise _Skipped("offsets that do not match the aspect")
        # Models see whole words, so a span that cuts one takes all of it.
        first = bisect_right(self.words, start, key=lambda word: word[1])
        last = bisect_left(self.words, end, key=lambda word: word[0]) - 1
        return self.words[first][0], self.words[last][1]


def check_text(path: Path, line: int, text: str) -> str:
    """`text`, if a model can take it."""
    try:
        size = len(text.encode())
    except UnicodeError as error:
        raise fault(path, line, "the text holds half of a character. Remove it.") from error
    if size > MAX_TEXT_BYTES:
        raise fault(path, line, f"the text is over {MAX_TEXT_BYTES:,} bytes. Split it.")
    return text


def assemble(
    path: Path, mentions: Iterable[Mention], *, complete: bool = False, one_label: bool = False
) -> Corpus:
    """Merges the mentions of each text into one example.

    `complete` says that the format marks every aspect. `one_label` is for formats that repeat a
    span for each opinion on it: the span counts once, and is a conflict if its labels disagree.
    """
    by_text: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        by_text[check_text(path, mention.line, mention.text)].append(mention)

    examples = []
    skipped: dict[str, list[int]] = defaultdict(list)
    rows = nulls = repeated = 0
    for text, group in by_text.items():
        locator = _Locator(text, group)
        found: list[Aspect] = []
        whole = complete and bool(text.strip())
        for mention in group:
            if mention.term is None:
                continue
            rows += 1
            if mention.term == "NULL":
                nulls += 1
                continue
            try:
                found.append(Aspect(*locator.locate(mention), clean_label(mention.label)))
            except _Skipped as skip:
                skipped[str(skip)].append(mention.line)
                whole = False
            else:
                if mention.span is None and mention.ordinal is None:
                    repeated += len(locator.matches[mention.term]) > 1
        if found or whole:
            examples.append(_example(text, _one_label(found) if one_label else found, whole))

    _refuse_if_many(path, skipped, rows)
    if not any(example.aspects for example in examples):
        raise AbsaError(f"{path} has no labelled aspects. Each needs a text, a term and a label.")
    conflicts = sum(len(example.unlabelled) for example in examples)
    counted = {
        "Left out {} with conflicting labels.": conflicts,
        "Left out {} with a NULL target.": nulls,
        "Used the first match for {} with several matches and no offsets.": repeated,
    }
    notes = [note.format(_count(count, "aspect")) for note, count in counted.items() if count]
    notes += [f"Skipped {_describe(reason, lines)}." for reason, lines in skipped.items()]
    return Corpus(str(path), examples, notes)


def _one_label(found: list[Aspect]) -> list[Aspect]:
    labels: dict[Span, str] = {}
    for aspect in found:
        if labels.setdefault((aspect.start, aspect.end), aspect.label) != aspect.label:
            labels[aspect.start, aspect.end] = CONFLICT
    return [Aspect(*span, label) for span, label in labels.items()]


def _example(text: str, found: list[Aspect], complete: bool) -> Example:
    aspects = sorted(aspect for aspect in found if aspect.label != CONFLICT)
    unlabelled = sorted((aspect.start, aspect.end) for aspect in found if aspect.label == CONFLICT)
    return Example(text, tuple(aspects), tuple(unlabelled), complete)


def _refuse_if_many(path: Path, skipped: dict[str, list[int]], rows: int) -> None:
    total = sum(map(len, skipped.values()))
    if total > rows / 10:
        reason = max(skipped, key=lambda reason: len(skipped[reason]))
        raise AbsaError(
            f"{path}: {total:,} of {_count(rows, 'row')} cannot be used, including "
            f"{_describe(reason, skipped[reason])}. {_FIXES[reason]}"
        )


def _describe(reason: str, lines: list[int]) -> str:
    distinct = sorted(set(lines))
    listed = ", ".join(map(str, distinct[:10])) + (", ..." if len(distinct) > 10 else "")
    return f"{_count(len(lines), 'row')} with {reason} (line{'s' * (len(distinct) > 1)} {listed})"


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
