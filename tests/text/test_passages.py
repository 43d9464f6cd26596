import numpy as np
import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st

from keras_absa.data.words import find_terms
from keras_absa.text.alignment import first_match, head_words, words_in
from keras_absa.text.passages import MAX_WORDS, split

SEEDED = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def passages_of(text, whole_words=0):
    passages = split(tf.constant([text]), whole_words)
    start, end = passages.start.numpy(), passages.end.numpy()
    return [text[start[a] : end[b - 1]] for a, b in zip(passages.first, passages.stop, strict=True)]


def test_words():
    words = split(tf.constant(["Bob’s pad doesn't, 10/10\0❤️café 好吃"])).word.numpy()
    assert " ".join(word.decode() for word in words) == "Bob ’s pad doesn't , 10 / 10 ❤ café 好 吃"


@pytest.mark.parametrize(
    "marked",
    [
        "Nice bed.| bad view!!| Fine.",
        "Nice view.|The bed was hard",
        "Dr. Pepper costs 2.50 in the U.S. now... sadly.",
        "The battery? Awful.| Sad.",
        'He said "no."| We left.',
        "Soup was\ncold|\nWaiter was rude|\n\nnever again",
    ],
)
def test_sentences(marked):
    assert passages_of(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_a_short_text_can_be_read_whole():
    assert passages_of("We had soup. It was cold.", 8) == ["We had soup. It was cold."]
    assert len(passages_of("We had soup. It was cold.", 7)) == 2


@pytest.mark.parametrize("count", [MAX_WORDS, MAX_WORDS + 1, 121, 700])
def test_every_word_of_a_long_sentence_has_context_in_its_window(count):
    passages = split(tf.constant(["word " * count]))
    first, stop = (edge.numpy()[passages.home] for edge in (passages.first, passages.stop))
    index = np.arange(count)
    assert (stop - first == MAX_WORDS).all()
    assert (index - first >= np.minimum(index, 20)).all()
    assert (stop - index > np.minimum(count - 1 - index, 20)).all()


@SEEDED
@given(st.lists(st.text(), max_size=4))
def test_offsets_count_characters(texts):
    passages = split(tf.constant(texts, tf.string))
    for word, row, start, end in zip(*(passages[i].numpy() for i in (0, 2, 3, 4)), strict=True):
        assert texts[row][start:end] == word.decode()


@SEEDED
@given(st.text("aAbé’'st .😍", max_size=20), st.text("aAbé's .", max_size=3))
def test_the_graph_and_python_find_the_same_first_match(text, term):
    passages = split(tf.constant(["b a", text]))
    [first], [stop] = first_match(passages, tf.constant([1]), tf.constant([term]))
    found = [(int(passages.start[first]), int(passages.end[stop - 1]))] if first < stop else []
    assert found == find_terms(text, [term])[0][:1]


def test_a_span_takes_every_word_that_it_touches():
    passages = split(tf.constant(["one", "the  battery life"]))
    first, stop = words_in(passages, *np.array([(1, 6, 14), (1, 3, 5)], np.int32).T)
    assert (first.numpy().tolist(), stop.numpy().tolist()) == ([2, 2], [4, 2])


def test_arcs_join_words_even_where_the_parser_split_one():
    passages = split(tf.constant(["Hi", "I don't care"]))
    heads = head_words(passages, tf.constant(["0:0", "0:8 2:8 4:2 8:8"])).numpy()
    assert np.maximum(heads, -1).tolist() == [-1, 3, 3, -1]
