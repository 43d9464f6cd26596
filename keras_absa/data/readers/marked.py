"""Formats that mark the aspect inside the sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from keras_absa.data.labels import clean_label
from keras_absa.data.lines import check_text, fault, filled_lines
from keras_absa.data.readers.assembly import assemble
from keras_absa.data.readers.detokenise import detokenise
from keras_absa.data.readers.mentions import Mention
from keras_absa.data.records import Corpus
from keras_absa.data.words import MAX_TEXT_BYTES

PLACEHOLDER = re.compile(r"\$T\$")
BRACKETED = re.compile(r"\[(?:[BE]-)?ASP\]")

# Some benchmarks were lower-cased and tokenised with their later placeholders still in place.
_LATER_PLACEHOLDER = re.compile(r"\$T\$|\$ ?t\$")
_BEFORE_LABELS = re.compile(r"\$LABEL\$|!sent!")
_SIGNS = {"-1": "negative", "0": "neutral", "1": "positive"}


def read_three_lines(path: Path) -> Corpus:
    """A sentence with `$T$` in the aspect's place, then the aspect, then the label."""
    return assemble(path, _name_signs(_three_line_mentions(path)))


def read_bracketed(path: Path) -> Corpus:
    """PyABSA's `The [B-ASP]soup[E-ASP] was cold. $LABEL$ Negative`."""
    return assemble(path, _name_signs(_bracketed_mentions(path)))


def _name_signs(mentions: Iterable[Mention]) -> list[Mention]:
    """-1, 0 and 1 are polarities, unless other labels show that they belong to another scale."""
    mentions = [replace(mention, label=clean_label(mention.label)) for mention in mentions]
    if {mention.label for mention in mentions} <= {*_SIGNS, *_SIGNS.values(), "conflict", ""}:
        return [replace(each, label=_SIGNS.get(each.label, each.label)) for each in mentions]
    return mentions


def _three_line_mentions(path: Path) -> Iterator[Mention]:
    lines = filled_lines(path)
    for number, sentence in lines:
        (_, term), (_, label) = next(lines, (0, "")), next(lines, (0, ""))
        before, placeholder, after = sentence.partition("$T$")
        if not placeholder or not label or "$T$" in term + label:
            expected = "a sentence with $T$, its aspect and its label"
            raise fault(path, number, f"expected three lines: {expected}. Add the missing one.")
        # The size is known before filling, which could otherwise take all the memory.
        if len(term) * len(_LATER_PLACEHOLDER.findall(sentence)) > MAX_TEXT_BYTES:
            raise fault(path, number, f"the text is over {MAX_TEXT_BYTES:,} bytes. Split it.")
        before, after = (term.join(_LATER_PLACEHOLDER.split(part)) for part in (before, after))
        text = check_text(path, number, before + term + after)
        yield from detokenise(number, text, [((len(before), len(before + term)), label)])


def _bracketed_mentions(path: Path) -> Iterator[Mention]:
    for number, line in filled_lines(path):
        sentence, *rest = _BEFORE_LABELS.split(check_text(path, number, line))
        pieces = BRACKETED.split(sentence.strip())
        ends = list(accumulate(map(len, pieces)))
        spans = list(zip(ends[::2], ends[1::2], strict=False))
        labels = rest[0].split(",") if rest else []
        if len(labels) == 1 and len(set(pieces[1::2])) == 1:
            spans = spans[:1]  # Like `$T$`, the brackets go around every repeat of the term.
        if len(pieces) % 2 == 0 or len(labels) != len(spans):
            fix = "Put each aspect in [B-ASP] and [E-ASP], and one label for each after $LABEL$."
            raise fault(path, number, f"the aspects and the labels do not pair up. {fix}")
        yield from detokenise(number, "".join(pieces), list(zip(spans, labels, strict=True)))
