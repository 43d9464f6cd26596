"""What `predict` returns."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class AspectResult:
    """One mention of an aspect: `term` is `text[start:end]`."""

    term: str
    start: int
    end: int
    sentiment: str
    confidence: float
    probabilities: dict[str, float] = field(repr=False)


@dataclass(frozen=True)
class Result:
    """A text's aspects, and the terms that were asked for but do not occur in it."""

    text: str
    aspects: list[AspectResult]
    missing: list[str] = field(default_factory=list)
