"""Runs a model over any number of passages inside the graph, in batches of similar length."""

from collections.abc import Callable

import tensorflow as tf

from keras_absa.text.features import Batch, Features, take
from keras_absa.text.passages import MAX_WORDS, indexes_of, shift

# Large enough for efficient matrix products, small enough to stay in the processor's cache.
BATCH_WORDS = 1024


def run_in_batches(
    forward: Callable[[Batch], Batch], features: Features, names: list[str]
) -> dict[str, tf.Tensor]:
    """The named outputs, in the order of the aspects or, for `word_...` outputs, of the passages.

    A words axis is padded to `MAX_WORDS`. There must be at least one passage.
    """
    length = tf.cast(features["word_mask"].row_lengths(), tf.int32)
    order = tf.argsort(length, stable=True)
    bucket = tf.cumsum(tf.gather(length, order), exclusive=True) // BATCH_WORDS
    edges = tf.concat([indexes_of(bucket != shift(bucket, -1)), [tf.size(order)]], axis=0)
    count = tf.size(edges) - 1
    shapes = {}

    def run(index: tf.Tensor, results: dict[str, tf.TensorArray]) -> tuple[tf.Tensor, dict]:
        outputs = forward(take(features, order[edges[index] : edges[index + 1]]))
        written = {}
        for name in names:
            values = tf.cast(outputs[name], tf.float32)
            if name.startswith(("word_", "attention_")):
                missing = [[0, 0], [0, MAX_WORDS - tf.shape(values)[1]], [0, 0]]
                values = tf.pad(values, missing[: values.shape.rank])
            shapes[name] = values.shape
            written[name] = results[name].write(index, values)
        return index + 1, written

    empty = {name: tf.TensorArray(tf.float32, count, infer_shape=False) for name in names}
    _, results = tf.while_loop(
        lambda index, _: index < count, run, (0, empty), parallel_iterations=2
    )
    aspect_order = tf.gather(features["aspect_index"], order).values
    return {
        name: tf.gather(
            tf.ensure_shape(results[name].concat(), shapes[name]),
            tf.math.invert_permutation(order if name.startswith("word_") else aspect_order),
        )
        for name in names
    }
