"""What the package's layers share."""

from typing import Any

import keras
from keras import ops

Tensor = Any  # A tensor of whichever backend Keras runs on.
Shape = tuple[int | None, ...]

serializable = keras.saving.register_keras_serializable(package="keras_absa")


class ExplicitMaskLayer(keras.Layer):
    """A layer that is handed its masks as arguments, so it drops those that Keras attaches."""

    def compute_mask(self, inputs: Tensor, previous_mask: Tensor) -> None:
        return None


def attend(scores: Tensor, states: Tensor, word_mask: Tensor) -> tuple[Tensor, Tensor]:
    """The sum of `states` under a softmax of `scores` over the real words, and those weights."""
    weights = ops.softmax(ops.where(word_mask, ops.cast(scores, "float32"), -1e9))
    return ops.matmul(ops.cast(weights, states.dtype)[:, None], states)[:, 0], weights
