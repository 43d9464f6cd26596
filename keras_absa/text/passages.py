"""Splits texts into words and passages, in TensorFlow ops.

A passage is what a model reads at once: a sentence, or a window of a very long one.
"""

from typing import NamedTuple

import tensorflow as tf
import tensorflow_text as tf_text

from keras_absa.data.words import WORD

MAX_WORDS = 80
_STRIDE = MAX_WORDS // 2
_ABBREVIATION = r"(?i)\pL|mrs?|ms|dr|prof|st|mt|jr|vs|approx|incl|esp|ft|oz|lbs?|\."


class Passages(NamedTuple):
    """Every word of a batch of texts, end to end, and the passages that cover them."""

    word: tf.Tensor  # [words]
    gap: tf.Tensor  # [words] the space before the word
    row: tf.Tensor  # [words] the index of its text
    start: tf.Tensor  # [words] in characters
    end: tf.Tensor  # [words]
    home: tf.Tensor  # [words] the passage that gives the word the most context
    first: tf.Tensor  # [passages] its first word
    stop: tf.Tensor  # [passages] one past its last word


def split_words(texts: tf.Tensor) -> tuple[tf.Tensor, ...]:
    """The `word`, `gap`, `row`, `start` and `end` of `Passages`."""
    texts = tf.strings.regex_replace(texts, r"\x00", " ")  # The splitter would stop at a null.
    pieces = tf_text.regex_split(texts, WORD, WORD).with_row_splits_dtype(tf.int32)
    piece, row = pieces.values, pieces.value_rowids()
    # The library's offsets count bytes, and users count characters.
    length = tf.strings.length(piece, unit="UTF8_CHAR")
    before = tf.cumsum(length, exclusive=True)
    start = before - tf.gather(before, tf.gather(pieces.row_splits, row))
    is_word = tf.strings.regex_full_match(piece, WORD)
    gap = tf.where(start > 0, shift(tf.where(is_word, "", piece), ""), "")
    kept = indexes_of(is_word)
    return tuple(tf.gather(values, kept) for values in (piece, gap, row, start, start + length))


def split(texts: tf.Tensor, whole_words: int = 0) -> Passages:
    """Splits `texts` into sentences, except those of at most `whole_words` words."""
    word, gap, row, start, end = split_words(texts)
    text_length = tf.gather(tf.math.segment_sum(tf.ones_like(row), row), row)
    opens = (row != shift(row, -1)) | (_opens_sentence(word, gap) & (text_length > whole_words))
    sentence = tf.cumsum(tf.cast(opens, tf.int32)) - 1
    origin = indexes_of(opens)
    length = tf.math.segment_sum(tf.ones_like(sentence), sentence)

    # Windows overlap by half, so a word has a quarter of a window on either side.
    spare = tf.maximum(length - MAX_WORDS, 0)
    windows = 1 + (spare + _STRIDE - 1) // _STRIDE
    owner = tf.repeat(tf.range(tf.size(windows)), windows)
    first_window = tf.cumsum(windows, exclusive=True)
    window = tf.range(tf.size(owner)) - tf.gather(first_window, owner)
    first = tf.gather(origin, owner) + tf.minimum(window * _STRIDE, tf.gather(spare, owner))
    stop = first + tf.minimum(tf.gather(length, owner), MAX_WORDS)

    position = tf.range(tf.size(word)) - tf.gather(origin, sentence)
    central = tf.maximum(position - _STRIDE // 2, 0) // _STRIDE
    home = tf.gather(first_window, sentence) + tf.minimum(central, tf.gather(windows, sentence) - 1)
    return Passages(word, gap, row, start, end, home, first, stop)


def _opens_sentence(word: tf.Tensor, gap: tf.Tensor) -> tf.Tensor:
    """A question mark ends nothing, so "The battery? Awful." is read as one."""
    matches = tf.strings.regex_full_match
    stops = (word == "!") | ((word == ".") & ~shift(matches(word, _ABBREVIATION), False))
    closes = stops | (shift(stops, False) & (gap == "") & matches(word, "[\"'”’)]"))
    # People often leave out the space: "Nice view.The bed was hard."
    stands_apart = (gap != "") | matches(word, r"\p{Lu}\p{Ll}.*")
    new_line = matches(gap, r"(?s).*\n.*") & ~matches(word, r"\p{Ll}.*")
    return (
        (shift(closes, False) & stands_apart & ~matches(word, "[.!?)]"))
        | shift(matches(word, "[。！]"), False)
        | new_line
        | matches(gap, r"(?s).*\n.*\n.*")
    )


def fold(words: tf.Tensor) -> tf.Tensor:
    """The form in which words are compared."""
    return tf.strings.regex_replace(tf.strings.lower(words, encoding="utf-8"), "’", "'")


def shift(values: tf.Tensor, fill: object) -> tf.Tensor:
    """Each element's predecessor."""
    return tf.concat([[fill], values], axis=0)[:-1]


def indexes_of(mask: tf.Tensor) -> tf.Tensor:
    """Where a vector of booleans is true."""
    return tf.cast(tf.reshape(tf.where(mask), [-1]), tf.int32)
