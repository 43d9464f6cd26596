"""Scores a Keras model on held-out features, to choose a checkpoint."""

from collections.abc import Iterator
from dataclasses import dataclass

import keras
import numpy as np
import tensorflow as tf

from keras_absa.text.features import Batch, Features
from keras_absa.training import metrics
from keras_absa.training.dataset import as_dataset, plan_batches

Arrays = dict[str, np.ndarray]


class Forward:
    """Runs a model without training over a set of features, tracing it once."""

    def __init__(self, model: keras.Model, features: Features) -> None:
        self.plan = plan_batches(features, 96)
        self.dataset = as_dataset(features, self.plan)

        @tf.function(input_signature=[self.dataset.element_spec])
        def run(batch: Batch) -> Batch:
            outputs = model({name: batch[name] for name in model.input}, training=False)
            return {name: tf.cast(values, tf.float32) for name, values in outputs.items()}

        self._run = run

    def __iter__(self) -> Iterator[Arrays]:
        """Each batch's inputs, targets and outputs."""
        for batch in self.dataset:
            yield {name: values.numpy() for name, values in (batch | self._run(batch)).items()}


@dataclass(frozen=True)
class Validation:
    scores: dict[str, float]
    confusion: np.ndarray
    temperature: float
    batches: list[Arrays]

    def joined(self, name: str) -> np.ndarray:
        return _joined(self.batches, name)

    @property
    def merit(self) -> float:
        """What a checkpoint is chosen by. On a few hundred aspects, accuracy alone is too noisy."""
        scores = self.scores
        return scores["accuracy"] - scores["calibrated_loss"] / 2 + scores.get("tag_f1", 0.0)


def validate(forward: Forward) -> Validation:
    batches = list(forward)
    logits, targets = _joined(batches, "logits"), _joined(batches, "labels")
    truth = targets.argmax(axis=1)
    confusion = metrics.confusion_matrix(truth, logits.argmax(axis=1), logits.shape[1])
    temperature = metrics.fit_temperature(logits, targets)
    scores = {
        "loss": metrics.cross_entropy(logits, targets),
        "calibrated_loss": metrics.cross_entropy(logits / temperature, targets),
        "accuracy": metrics.accuracy(confusion),
        "macro_f1": metrics.macro_f1(confusion),
    }
    for name in batches[0]:
        if name.startswith("logits_"):
            right = _joined(batches, name).argmax(axis=1) == truth
            scores[f"branch_accuracy/{name.removeprefix('logits_')}"] = float(right.mean())
    if "word_tags" in batches[0]:
        scores["tag_f1"] = _tag_f1(batches)
    return Validation(scores, confusion, temperature, batches)


def _joined(batches: list[Arrays], name: str) -> np.ndarray:
    return np.concatenate([batch[name] for batch in batches])


def _tag_f1(batches: list[Arrays]) -> float:
    """F1 of the aspect tags, over the words whose tag is known."""
    truth, guess = (
        np.concatenate([batch[name].argmax(-1)[batch["tags"].any(-1)] for batch in batches])
        for name in ("tags", "word_tags")
    )
    return float(
        2 * (truth == guess)[truth > 0].sum() / max((truth > 0).sum() + (guess > 0).sum(), 1)
    )
