"""Maps character spans, terms and dependency arcs onto words, in TensorFlow ops."""

import tensorflow as tf

from keras_absa.text.passages import Passages, fold, indexes_of, split_words

PAIRS = r"\d{1,7}:\d{1,7}( \d{1,7}:\d{1,7})*"


def words_in(
    passages: Passages, row: tf.Tensor, start: tf.Tensor, end: tf.Tensor
) -> tuple[tf.Tensor, tf.Tensor]:
    """The first word that each span touches and one past its last; `first >= stop` if none."""
    first = tf.searchsorted(_place(passages.row, passages.end), _place(row, start), side="right")
    stop = tf.searchsorted(_place(passages.row, passages.start), _place(row, end))
    return first, stop


def first_match(passages: Passages, row: tf.Tensor, terms: tf.Tensor) -> tuple[tf.Tensor, ...]:
    """As `words_in`, for each term's first whole-word match, whatever its case and spacing."""
    word, _, term_of, _, _ = split_words(terms)
    count = tf.size(terms)
    term_length = tf.math.unsorted_segment_sum(tf.ones_like(term_of), term_of, count)
    term_origin = tf.cumsum(term_length, exclusive=True)
    _, ids = tf.unique(fold(tf.concat([passages.word, word], axis=0)))
    text_ids, term_ids = ids[: tf.size(passages.word)], ids[tf.size(passages.word) :]

    def match(index: tf.Tensor) -> tf.Tensor:
        low = tf.searchsorted(passages.row, row[index, None])[0]
        high = tf.searchsorted(passages.row, row[index, None], side="right")[0]
        length = term_length[index]

        def narrow(offset: tf.Tensor, places: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
            same = tf.gather(text_ids, places + offset) == term_ids[term_origin[index] + offset]
            return offset + 1, tf.gather(places, indexes_of(same))

        _, places = tf.while_loop(
            lambda offset, _: offset < length,
            narrow,
            (0, tf.range(low, tf.maximum(low, high - length + 1))),
        )
        return tf.concat([places, [-1]], axis=0)[0]

    first = tf.map_fn(match, tf.range(count))
    return first, tf.where(first < 0, first, first + term_length)


def head_words(passages: Passages, arcs: tf.Tensor) -> tf.Tensor:
    """Each word's head in the dependency tree, or a negative number.

    `arcs` holds a string for each text, of `dependent:head` pairs of character offsets.
    """
    row, *offsets = parse_pairs(arcs)
    ranges = (words_in(passages, row, offset, offset + 1) for offset in offsets)
    dependent, head = (tf.where(first < stop, first, -1) for first, stop in ranges)
    # The parser's tokens may be finer than words, and an arc inside a word says nothing.
    head = tf.where(head == dependent, -1, head)
    return tf.math.unsorted_segment_max(head, dependent, tf.size(passages.word))


def parse_pairs(strings: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
    """The row and both numbers of each pair, from strings that are empty or match `PAIRS`."""
    numbers = tf.strings.split(tf.strings.regex_replace(strings, ":", " "))
    values = tf.strings.to_number(numbers.values, tf.int32)
    return tf.cast(numbers.value_rowids()[::2], tf.int32), values[::2], values[1::2]


def _place(row: tf.Tensor, offset: tf.Tensor) -> tf.Tensor:
    """One number that sorts by text, then by offset."""
    return tf.cast(row, tf.int64) * 2**33 + tf.cast(offset, tf.int64)
