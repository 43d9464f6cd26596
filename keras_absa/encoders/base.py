"""What every encoder offers."""

import keras
import tensorflow as tf

from keras_absa.layers.base import ExplicitMaskLayer, Tensor
from keras_absa.text.features import Features


class Encoder(ExplicitMaskLayer):
    """A layer that gives one vector a word, `(passages, words, hidden_dim)`.

    It prepares its own inputs from the words, so a model's configuration holds all that it
    needs to read raw text.
    """

    hidden_dim: int
    # Whether a word's vector depends on its neighbours.
    contextual: bool

    def features(self, words: tf.RaggedTensor, gaps: tf.RaggedTensor) -> Features:
        """The values of `placeholders` for these passages, under the placeholders' names."""
        raise NotImplementedError

    def placeholders(self) -> list[Tensor]:
        """New model inputs, in the order in which `call` takes them."""
        raise NotImplementedError

    def lookup_tables(self) -> list[object]:
        """What a SavedModel must hold for `features` to run."""
        raise NotImplementedError

    def freeze_bottom(self, share: float) -> None:
        """Fixes this share of its layers, which saves their backward pass."""

    def rate_shares(self) -> list[tuple[keras.Variable, float]]:
        """Each trainable weight, and the share of the encoder's learning rate that it gets."""
        return []


def encoders_of(model: keras.Model) -> list[Encoder]:
    return [layer for layer in model.layers if isinstance(layer, Encoder)]
