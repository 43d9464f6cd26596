"""Starts a joint model from a trained one, whatever its labels were."""

from collections.abc import Sequence

import keras
import numpy as np

from keras_absa.data.records import Example
from keras_absa.inference.analyzer import Analyzer


def label_mixture(earlier: Analyzer, examples: Sequence[Example], labels: list[str]) -> np.ndarray:
    """`(earlier labels, labels)`: each label as a blend of those that the earlier model knows.

    A new label, such as `good` or `4`, blends the earlier model's answers on its examples.
    """
    if set(labels) <= set(earlier.labels):
        return np.equal.outer(earlier.labels, labels).astype(np.float32)
    spans = [[(aspect.start, aspect.end) for aspect in example.aspects] for example in examples]
    results = earlier.predict([example.text for example in examples], spans)
    answers = [list(a.probabilities.values()) for result in results for a in result.aspects]
    targets = np.array([a.target(labels) for example in examples for a in example.aspects])
    return np.transpose(answers) @ targets / targets.sum(axis=0)


def copy_heads(source: keras.Model, target: keras.Model, mixture: np.ndarray) -> None:
    target.get_layer("tags").set_weights(source.get_layer("tags").get_weights())
    weights = source.get_layer("sentiment").get_weights()
    target.get_layer("sentiment").set_weights([values @ mixture for values in weights])
