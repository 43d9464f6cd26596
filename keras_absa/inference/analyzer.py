"""The Python interface to a trained model."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from keras_absa.data.parsing import Parser
from keras_absa.errors import AbsaError
from keras_absa.inference.requests import Request, Wanted, in_chunks, make_requests
from keras_absa.inference.results import AspectResult, Result
from keras_absa.serving.description import Description
from keras_absa.serving.session import Session


class Analyzer:
    """Answers with a version folder's own SavedModel, so Python and a server agree."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.description = Description.read(folder)
        self.labels = self.description.labels
        self._session = Session(folder)

    def predict(
        self, texts: Iterable[str], aspects: Iterable[Wanted] | None = None
    ) -> list[Result]:
        """One result for each text, in order.

        `aspects` holds a list for each text, of terms or `(start, end)` pairs. A term gives a
        result for each whole-word match. Without `aspects`, the model finds them itself.
        """
        return list(self.stream(texts, aspects))

    def stream(
        self, texts: Iterable[str], aspects: Iterable[Wanted] | None = None
    ) -> Iterator[Result]:
        """As `predict`, but lazy."""
        requests = make_requests(texts, aspects)
        if aspects is None:
            require_extraction(self.description)
        answer = self._find if aspects is None else self._classify
        return (result for chunk in in_chunks(requests) for result in answer(chunk))

    def inspect(self, requests: Sequence[Request]) -> dict[str, np.ndarray]:
        """Every output of the model, with a row for each requested span."""
        spans = [
            (row, *span) for row, request in enumerate(requests) for span in request.spans or ()
        ]
        row, start, end = np.array(spans, np.int32).reshape(-1, 3).T
        texts = [request.text if request.spans else "" for request in requests]
        outputs = self._run("inspect", texts, row=row, start=start, end=end)
        for index in np.flatnonzero(~outputs["found"]):
            raise AbsaError(
                f"Cannot classify characters {start[index]} to {end[index]} of "
                f"{texts[row[index]][:40]!r}: {outputs['error'][index].decode()}."
            )
        return outputs

    def _classify(self, requests: list[Request]) -> Iterator[Result]:
        probabilities = iter(self.inspect(requests)["probabilities"].tolist())
        for request in requests:
            text, spans = request.text, request.spans or []
            aspects = [self._aspect(text, *span, next(probabilities)) for span in spans]
            yield Result(text, aspects, request.missing)

    def _find(self, requests: list[Request]) -> Iterator[Result]:
        outputs = self._run("analyze", [request.text for request in requests])
        for row, (request, count) in enumerate(zip(requests, outputs["count"], strict=True)):
            found = (
                outputs[name][row, :count].tolist() for name in ("start", "end", "probabilities")
            )
            aspects = [self._aspect(request.text, *values) for values in zip(*found, strict=True)]
            yield Result(request.text, aspects)

    def _aspect(self, text: str, start: int, end: int, values: list[float]) -> AspectResult:
        best = max(values)
        probabilities = dict(zip(self.labels, values, strict=True))
        label = self.labels[values.index(best)]
        return AspectResult(text[start:end], start, end, label, best, probabilities)

    def _run(self, signature: str, texts: list[str], **inputs: Any) -> dict[str, np.ndarray]:
        # A lone surrogate becomes one "?", which keeps the offsets.
        encoded = [text.encode(errors="replace") for text in texts]
        if self.description.parser:
            inputs["arcs"] = self._parser([text.decode() for text in encoded])
        return self._session.run(signature, text=encoded, **inputs)

    @cached_property
    def _parser(self) -> Parser:
        assert self.description.parser
        return Parser(self.description.parser)


def require_extraction(description: Description) -> None:
    if not description.extracts:
        raise AbsaError(
            f"This {description.model} model judges aspects but cannot find them. Name them with "
            "--aspect, or with `aspects=` in Python."
        )
