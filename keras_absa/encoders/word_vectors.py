"""Frozen pretrained word vectors."""

from collections.abc import Sequence
from typing import Any, Self

import keras
import tensorflow as tf
from keras import ops

from keras_absa.data.vectors import load_vectors
from keras_absa.encoders.base import Encoder
from keras_absa.layers.base import Tensor, serializable
from keras_absa.text.features import Features
from keras_absa.text.passages import fold, split_words


@serializable
class WordVectors(Encoder):
    """Looks words up whatever their case. An unknown word gets zeros.

    `vocabulary` holds one word a line, since Keras is slow to serialise a long list.
    """

    contextual = False

    def __init__(self, vocabulary: str, hidden_dim: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.vocabulary = vocabulary
        self.hidden_dim = hidden_dim
        words = vocabulary.split("\n")
        self.vectors = self.add_weight(
            (1 + len(words), hidden_dim), "zeros", trainable=False, autocast=False, name="vectors"
        )
        with tf.init_scope():
            ids = tf.lookup.KeyValueTensorInitializer(words, tf.range(1, 1 + len(words)))
            self.table = tf.lookup.StaticHashTable(ids, default_value=0)
        self.built = True

    @classmethod
    def from_source(cls, source: str, training_texts: Sequence[str], name: str) -> Self:
        """Takes the common words of `source` and the words of the training texts."""
        known = _normalize(split_words(tf.constant(training_texts))[0]).numpy()
        words, vectors = load_vectors(source, {word.decode() for word in known})
        usable = [index for index, word in enumerate(words) if "\n" not in word]
        layer = cls("\n".join(words[index] for index in usable), vectors.shape[1], name=name)
        layer.vectors.assign(ops.pad(vectors[usable], [(1, 0), (0, 0)]))
        return layer

    def features(self, words: tf.RaggedTensor, gaps: tf.RaggedTensor) -> Features:
        return {f"{self.name}_word_ids": words.with_values(self.table[_normalize(words.values)])}

    def placeholders(self) -> list[Tensor]:
        return [keras.Input((None,), dtype="int32", name=f"{self.name}_word_ids")]

    def lookup_tables(self) -> list[object]:
        return [self.table]

    def call(self, word_ids: Tensor) -> Tensor:
        return ops.cast(ops.take(self.vectors, word_ids, axis=0), self.compute_dtype)

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"vocabulary": self.vocabulary, "hidden_dim": self.hidden_dim}


def _normalize(words: tf.Tensor) -> tf.Tensor:
    # "Wasn't", "isn't" and the rest share a vector, so that each teaches the model all of them.
    return tf.strings.regex_replace(fold(words), r"^\pL*n't$", "not")
