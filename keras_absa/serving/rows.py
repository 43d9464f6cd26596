"""Handles the rows of a request, so that each caller's rows are answered on their own."""

import tensorflow as tf

from keras_absa.data.words import MAX_TEXT_BYTES
from keras_absa.text.features import Batch


def usable(text: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """The texts, with those that cannot be read made empty, and the reasons."""
    too_long = tf.strings.length(text) > MAX_TEXT_BYTES
    text = tf.where(too_long, "", text)
    invalid = tf.strings.unicode_transcode(text, "UTF-8", "UTF-8", errors="replace") != text
    error = tf.where(too_long, f"text is over {MAX_TEXT_BYTES} bytes", "")
    return tf.where(invalid, "", text), or_error(error, invalid, "text is not valid UTF-8")


def or_error(error: tf.Tensor, failed: tf.Tensor, message: str) -> tf.Tensor:
    """Gives `message` to the failed rows that have no error yet."""
    return tf.where((error == "") & failed, message, error)


def distinct(text: tf.Tensor, arcs: Batch) -> tuple[tf.Tensor, tf.Tensor, Batch]:
    """Each row's index among the distinct texts, then those texts and their arcs."""
    keys = [tf.as_string(tf.unique(values)[1]) for values in (text, *arcs.values())]
    unique, row = tf.unique(tf.strings.join(keys, " "))
    kept = tf.math.unsorted_segment_min(tf.range(tf.size(row)), row, tf.size(unique))
    return row, tf.gather(text, kept), {name: tf.gather(arcs[name], kept) for name in arcs}


def spread(answers: Batch, found: tf.Tensor) -> Batch:
    """Puts answers at the rows that were found, and blanks at the others."""
    total = tf.cumsum(tf.cast(found, tf.int32))
    return _gather_or_blank(answers, tf.where(found, total, 0))


def by_text(answers: Batch, row: tf.Tensor, texts: tf.Tensor) -> Batch:
    """Lays answers out as `(texts, most, ...)`, padded with blanks, and adds their `count`."""
    count = tf.math.unsorted_segment_sum(tf.ones_like(row), row, texts)
    rank = tf.range(tf.maximum(tf.reduce_max(count), 1))
    place = tf.cumsum(count, exclusive=True)[:, None] + rank + 1
    return _gather_or_blank(answers, tf.where(rank < count[:, None], place, 0)) | {"count": count}


def _gather_or_blank(answers: Batch, place: tf.Tensor) -> Batch:
    """`place` counts from 1, and 0 gives zeros or an empty string."""

    def gather(values: tf.Tensor) -> tf.Tensor:
        blank = tf.zeros([1, *values.shape[1:]], values.dtype)
        return tf.gather(tf.concat([blank, values], axis=0), place)

    return {name: gather(values) for name, values in answers.items()}
