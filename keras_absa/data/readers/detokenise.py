"""Undoing Penn Treebank tokenisation, so that models train on text as people write it."""

from bisect import bisect_right
from itertools import accumulate

import regex

from keras_absa.data.readers.mentions import Mention
from keras_absa.data.records import Span

_SPELLINGS = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"``": '"', "''": '"'},
}
_SPELLING = regex.compile("|".join(_SPELLINGS), regex.IGNORECASE)
_ADDED_SPACE = regex.compile(
    r"(?<=\w)\s(?=(?:n['’]t|['’](?:s|re|ve|ll|d|m))\b)"
    r"|\s(?=[,.!?;:)]++(?:\s|$))"
    r"|(?<=\()\s"
    r"|(?<=[\p{Han}，。、；：！？]) | (?=[\p{Han}，。、；：！？])",
    regex.IGNORECASE,
)


def detokenise(line: int, text: str, labelled: list[tuple[Span, str]]) -> list[Mention]:
    """The mentions at the spans of a tokenised text, with its brackets and spacing restored."""
    edges = [edge for span, _ in labelled for edge in span]
    for pattern in (_SPELLING, _ADDED_SPACE):
        matches = list(pattern.finditer(text))
        lost = [0, *accumulate(len(match[0]) - len(_restore(match)) for match in matches)]
        edges = [edge - lost[bisect_right(matches, edge, key=regex.Match.end)] for edge in edges]
        text = pattern.sub(_restore, text)
    return [
        Mention(line, text, text[start:end], label, (start, end))
        for start, end, (_, label) in zip(edges[::2], edges[1::2], labelled, strict=True)
    ]


def detokenise_text(text: str) -> str:
    """A tokenised text, with its brackets and spacing restored."""
    return _ADDED_SPACE.sub(_restore, _SPELLING.sub(_restore, text))


def _restore(match: regex.Match) -> str:
    return _SPELLINGS.get(match[0].upper(), "")
