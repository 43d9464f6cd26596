"""Formats that mark the aspect inside the sentence."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from keras_absa.data.labels import clean_label
from keras_absa.data.lines import fault, read_lines
from keras_absa.data.readers.detokenise import detokenise
from keras_absa.data.readers.mentions import Mention, assemble, check_text
from keras_absa.data.records import Corpus, Span
from keras_absa.data.words import MAX_TEXT_BYTES

_SIGNS = {"-1": "negative", "0": "neutral", "1": "positive"}
# Some benchmarks were lower-cased and tokenised with their later markers still in place.
_MARKER = re.compile(r"\$T\$|\$ ?t\$")


def read_three_lines(path: Path) -> Corpus:
    """A sentence with `$T$` in the aspect's place, then the aspect, then the label."""
    mentions = list(_three_line_mentions(path))
    if all(mention.label in _SIGNS for mention in mentions):
        mentions = [replace(mention, label=_SIGNS[mention.label]) for mention in mentions]
    return assemble(path, mentions)


def _three_line_mentions(path: Path) -> Iterator[Mention]:
    lines = ((number, line.strip()) for number, line in read_lines(path) if line.strip())
    for number, sentence in lines:
        (_, term), (_, label) = next(lines, (0, "")), next(lines, (0, ""))
        before, marker, after = sentence.partition("$T$")
        if not marker or not label or "$T$" in term + label:
            raise fault(
                path, number, "expected three lines: a sentence with $T$, its aspect and its label."
            )
        if len(term) * len(_MARKER.findall(sentence)) > MAX_TEXT_BYTES:
            raise fault(path, number, f"the text is over {MAX_TEXT_BYTES:,} bytes. Split it.")
        before, after = (term.join(_MARKER.split(part)) for part in (before, after))
        text = check_text(path, number, before + term + after)
        yield tokenised_mention(number, text, (len(before), len(before + term)), label)


def tokenised_mention(line: int, text: str, span: Span, label: str) -> Mention:
    """The mention at `span` of a tokenised text."""
    text, (start, end) = detokenise(text, span)
    return Mention(line, text, text[start:end], clean_label(label), (start, end))
