"""Trains and scores a Keras model as `train` would, but with no export and no TensorBoard."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import keras

from benchmarks.papers import shared
from keras_absa.data.records import Example
from keras_absa.encoders.base import Encoder
from keras_absa.errors import AbsaError
from keras_absa.serving.description import Description
from keras_absa.serving.precision import dtype_policy
from keras_absa.settings import Settings
from keras_absa.training.board import Board
from keras_absa.training.hardware import choose_policy
from keras_absa.training.sources import Source, locate_sources
from keras_absa.training.splits import Splits
from keras_absa.training.stages import Stages
from keras_absa.training.validation import Forward, validate


@dataclass(frozen=True)
class Stopwatch(Board):
    """A board that only times the epochs."""

    seconds: list[float] = field(default_factory=list)

    def log_epoch(self, *arguments: Any) -> None:  # type: ignore[override]
        pass

    @contextmanager
    def profiling(self, now: bool) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.seconds.append(time.perf_counter() - began)


@dataclass(frozen=True)
class SharingStages(Stages):
    """Takes its frozen encoders from those that the process keeps."""

    reused: dict[str, Encoder] = field(default_factory=dict)

    def _encoder(self, name: str, source: Source) -> Encoder:
        if not source.transformer:
            texts = tuple(example.text for example in self.splits.train)
            return shared.vectors(source.name, texts, name)
        return self.reused.get(name) or super()._encoder(name, source)

    def _build(self, encoders: list[Encoder]) -> keras.Model:
        return super()._build([self.reused.get(encoder.name, encoder) for encoder in encoders])


def trial(
    settings: Settings, splits: Splits, test: Sequence[Example], reused: Path | None = None
) -> dict[str, Any]:
    """Validation and test scores. `reused` is a version folder with fine-tuned encoders."""
    if reused and Description.read(reused).data["sha256"] != splits.summary["sha256"]:
        raise AbsaError(f"{reused} was trained on another split. Delete it to train it again.")
    with tempfile.TemporaryDirectory() as scratch, dtype_policy(choose_policy(settings.precision)):
        watch = Stopwatch(Path(scratch), splits.labels)
        encoders = shared.transformers(reused) if reused else {}
        stages = SharingStages(settings, splits, Path(scratch), watch, shared.Parses, encoders)
        model, validation = stages.run(locate_sources(settings))
    # The last epoch, since the first also traces the model.
    pace = {"instance_ms": 1000 * watch.seconds[-1] / splits.summary["train_aspects"]}
    scores = score(model, settings, splits.labels, test)
    return {"validation": validation.scores, "test": scores | pace}


def score(
    model: keras.Model, settings: Settings, labels: list[str], examples: Sequence[Example]
) -> dict[str, float]:
    """The `count`, `accuracy` and `macro_f1` that `evaluate` would give the exported model."""
    result = validate(Forward(model, shared.features(model, settings, labels, examples)))
    count = int(result.joined("labels").sum())
    if count != sum(len(example.aspects) for example in examples):
        raise AbsaError("The test set has a label that the training data lacks.")
    return result.scores | {"count": count}
