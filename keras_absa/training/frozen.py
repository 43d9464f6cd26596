"""Runs frozen transformers once, so that the rest of a model trains on their stored states."""

from typing import Any

import keras
import numpy as np
import tensorflow as tf

from keras_absa.encoders.base import Encoder
from keras_absa.layers.base import Tensor
from keras_absa.text.features import Features
from keras_absa.training.validation import Forward


class StoredStates(Encoder):
    """Stands in for a frozen encoder while a model trains."""

    contextual = True

    def __init__(self, encoder: Encoder, **kwargs: Any) -> None:
        super().__init__(name=encoder.name, **kwargs)
        self.hidden_dim = encoder.hidden_dim
        self._input_name = f"{self.name}_states"
        # A closure keeps the encoder's weights out of this layer's.
        self._encoder = lambda: encoder

    def features(self, words: tf.RaggedTensor, gaps: tf.RaggedTensor) -> Features:
        encoder = self._encoder()
        features = encoder.features(words, gaps) | {
            "word_mask": tf.ones_like(words, tf.bool),
            "aspects": tf.RaggedTensor.from_row_splits(
                tf.zeros([0, 2], tf.int32), tf.zeros_like(words.row_splits)
            ),
        }
        placeholders = encoder.placeholders()
        model = keras.Model({x.name: x for x in placeholders}, {"states": encoder(*placeholders)})
        forward = Forward(model, features)
        states = np.concatenate([batch["states"][batch["word_mask"]] for batch in forward])
        rows = np.concatenate(forward.plan)
        by_length = tf.RaggedTensor.from_row_lengths(
            tf.cast(states, self.compute_dtype), tf.gather(words.row_lengths(), rows)
        )
        return {self._input_name: tf.gather(by_length, np.argsort(rows))}

    def placeholders(self) -> list[Tensor]:
        shape = (None, self.hidden_dim)
        return [keras.Input(shape, dtype=self.compute_dtype, name=self._input_name)]

    def call(self, states: Tensor) -> Tensor:
        return states
