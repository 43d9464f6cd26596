"""Turns passages into a model's named inputs.

Features are ragged, one row a passage, until `take` pads a batch of them.
"""

from collections.abc import Sequence
from typing import Protocol

import tensorflow as tf

from keras_absa.text.passages import Passages

Features = dict[str, tf.RaggedTensor]
Batch = dict[str, tf.Tensor]

# Rows of these hold one entry an aspect, and a batch lays them end to end instead of padding.
BY_ASPECT = ("aspects", "aspect_index", "labels")


class Featurizer(Protocol):
    def features(self, words: tf.RaggedTensor, gaps: tf.RaggedTensor) -> Features: ...


def word_indexes(passages: Passages, chosen: tf.Tensor) -> tf.RaggedTensor:
    """The words of each chosen passage."""
    return tf.ragged.range(tf.gather(passages.first, chosen), tf.gather(passages.stop, chosen))


def passage_features(
    passages: Passages,
    chosen: tf.Tensor,
    encoders: Sequence[Featurizer],
    heads: tf.Tensor | None = None,
) -> Features:
    """What the encoders and the dependency graph need of each chosen passage."""
    index = word_indexes(passages, chosen)

    def by_word(values: tf.Tensor) -> tf.RaggedTensor:
        return index.with_values(tf.gather(values, index.values))

    features = {"word_mask": index.with_values(tf.ones_like(index.values, tf.bool))}
    for encoder in encoders:
        features |= encoder.features(by_word(passages.word), by_word(passages.gap))
    if heads is not None:
        first = tf.gather(tf.gather(passages.first, chosen), index.value_rowids())
        features["heads"] = index.with_values(tf.maximum(by_word(heads).values, -1) - first)
    return features


def aspect_features(
    passages: Passages, first: tf.Tensor, stop: tf.Tensor, slot: tf.Tensor, count: tf.Tensor
) -> Features:
    """Groups aspects, given as ranges of words, into the `slot` of their home passage."""
    home = tf.gather(passages.home, first)
    span = tf.stack([first, tf.minimum(stop, tf.gather(passages.stop, home))], axis=1)
    order = tf.argsort(slot, stable=True)
    splits = tf.searchsorted(tf.gather(slot, order), tf.range(count + 1), out_type=tf.int64)
    index = tf.RaggedTensor.from_row_splits(order, splits, validate=False)
    span -= tf.gather(passages.first, home)[:, None]
    return {"aspects": index.with_values(tf.gather(span, order)), "aspect_index": index}


def take(features: Features, rows: tf.Tensor) -> Batch:
    """A batch of passages, padded with zeros. An aspect is `(passage, first word, stop word)`."""
    picked = {name: tf.gather(values, rows) for name, values in features.items()}
    batch = {
        name: values.values if name in BY_ASPECT else values.to_tensor()
        for name, values in picked.items()
    }
    passage = tf.cast(picked["aspects"].value_rowids(), tf.int32)
    return batch | {"aspects": tf.concat([passage[:, None], batch["aspects"]], axis=1)}
