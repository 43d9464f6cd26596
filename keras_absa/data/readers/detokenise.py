"""Undoing Penn Treebank tokenisation, so that models train on text as people write it."""

import regex

from keras_absa.data.records import Span

_SPELLINGS = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"``": '"', "''": '"'},
}
_SPELLING = regex.compile("|".join(_SPELLINGS), regex.IGNORECASE)
_ADDED_SPACE = regex.compile(
    r"(?<=\w) (?=(?:n['’]t|['’](?:s|re|ve|ll|d|m))\b)"
    r"| (?=[,.!?;:)]++(?: |$))"
    r"|(?<=\() "
    r"|(?<=[\p{Han}，。、；：！？]) | (?=[\p{Han}，。、；：！？])",
    regex.IGNORECASE,
)


def detokenise(text: str, span: Span) -> tuple[str, Span]:
    """The text with its brackets and spacing restored, and where `span` now lies in it."""
    for pattern in (_SPELLING, _ADDED_SPACE):
        shrinkage = [(m.end(), len(m[0]) - len(_restore(m))) for m in pattern.finditer(text)]
        start, end = (at - sum(by for past, by in shrinkage if past <= at) for at in span)
        text, span = pattern.sub(_restore, text), (start, end)
    return text, span


def _restore(match: regex.Match) -> str:
    return _SPELLINGS.get(match[0].upper(), "")
