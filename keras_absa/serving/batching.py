"""Runs a model over any number of passages inside the graph, in batches of similar length."""

import keras
import tensorflow as tf

from keras_absa.encoders.base import encoders_of
from keras_absa.text.features import Batch, Features, aspect_features, passage_features, take
from keras_absa.text.passages import MAX_WORDS, Passages, indexes_of, shift

# Large enough for efficient matrix products, small enough to stay in the processor's cache.
BATCH_WORDS = 1024


def run_model(
    model: keras.Model,
    passages: Passages,
    heads: tf.Tensor,
    chosen: tf.Tensor,
    first: tf.Tensor,
    stop: tf.Tensor,
    slot: tf.Tensor,
) -> Batch:
    """The model's outputs, with any words axis padded to `MAX_WORDS`.

    A `word_...` output has a row for each chosen passage, and any other for each aspect. An aspect
    is the words from `first` to `stop`, in the passage `chosen[slot]`.
    """
    shapes = {
        name: [size or MAX_WORDS for size in output.shape[1:]]
        for name, output in model.output.items()
    }

    def run() -> Batch:
        tree = heads if "heads" in model.input else None
        features = passage_features(passages, chosen, encoders_of(model), tree)
        features |= aspect_features(passages, first, stop, slot, tf.size(chosen))
        return _run_in_batches(model, features, shapes)

    def nothing() -> Batch:
        return {name: tf.zeros([0, *shape]) for name, shape in shapes.items()}

    outputs = tf.cond(tf.size(chosen) > 0, run, nothing)
    return {name: tf.ensure_shape(outputs[name], [None, *shapes[name]]) for name in shapes}


def _run_in_batches(model: keras.Model, features: Features, shapes: dict[str, list[int]]) -> Batch:
    length = tf.cast(features["word_mask"].row_lengths(), tf.int32)
    order = tf.argsort(length, stable=True)
    bucket = tf.cumsum(tf.gather(length, order), exclusive=True) // BATCH_WORDS
    edges = tf.concat([indexes_of(bucket != shift(bucket, -1)), [tf.size(order)]], axis=0)
    count = tf.size(edges) - 1

    def run(index: tf.Tensor, results: dict[str, tf.TensorArray]) -> tuple[tf.Tensor, dict]:
        batch = take(features, order[edges[index] : edges[index + 1]])
        outputs = model({name: batch[name] for name in model.input}, training=False)
        written = {}
        for name, shape in shapes.items():
            missing = [[0, 0], [0, shape[0] - tf.shape(outputs[name])[1]], [0, 0]]
            values = tf.pad(tf.cast(outputs[name], tf.float32), missing[: 1 + len(shape)])
            written[name] = results[name].write(index, values)
        return index + 1, written

    empty = {name: tf.TensorArray(tf.float32, count, infer_shape=False) for name in shapes}
    _, results = tf.while_loop(
        lambda index, _: index < count, run, (0, empty), parallel_iterations=2
    )
    aspect_order = tf.gather(features["aspect_index"], order).values
    return {
        name: tf.gather(
            results[name].concat(),
            tf.math.invert_permutation(order if name.startswith("word_") else aspect_order),
        )
        for name in shapes
    }
