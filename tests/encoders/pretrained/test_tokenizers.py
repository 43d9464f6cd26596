import functools
import json
import random
import shutil
import string

import pytest
import tensorflow as tf

from keras_absa.encoders.pretrained.tokenizers import load_tokenizer, rebuild_tokenizer
from keras_absa.errors import AbsaError
from tests.encoders.pretrained.references import (
    AWKWARD_TEXTS,
    SENTENCES,
    reference_ids,
    reference_tokenizer,
)
from tests.tiny_models import FAMILIES, tiny_model

every_family = pytest.mark.parametrize("family", FAMILIES)
TEXTS = SENTENCES + AWKWARD_TEXTS


@functools.cache
def loaded(family):
    return load_tokenizer(tiny_model(family))


def as_lists(tokens):
    return [part.to_list() for part in tokens]


@every_family
def test_ids_match_transformers(family):
    tokenizer = loaded(family)
    ids = tokenizer(TEXTS)[0].to_list()
    expected = reference_tokenizer(tiny_model(family))(TEXTS).input_ids
    assert [tokenizer.prefix + row + tokenizer.suffix for row in ids] == expected


def test_xlnet_needs_no_tokenizer_config(tmp_path):
    for file in ["config.json", "tokenizer.json"]:
        shutil.copy(tiny_model("xlnet") / file, tmp_path)
    assert load_tokenizer(tmp_path).config() == loaded("xlnet").config()


def test_overlapping_byte_pairs_merge_as_in_transformers():
    generator = random.Random(0)
    texts = ["".join(generator.choices("ooaah!-'s", k=length % 40)) for length in range(400)]
    texts += [letter * length for letter in "oa!-" for length in range(12)]
    assert loaded("roberta")(texts)[0].to_list() == reference_ids(tiny_model("roberta"), texts)


@every_family
def test_the_tokens_of_each_word_span_that_word(family):
    text = "Café ``good'' Straße ﬁne x😍 so\u00adft end."
    _, [starts], [ends] = as_lists(loaded(family)([text]))
    position = 0
    for word in text.encode().split():
        end = position + len(word)
        spans = [span for span in zip(starts, ends, strict=True) if position <= span[0] < end]
        assert len(spans) == len(loaded(family)([word])[0].values)
        assert (spans[0][0], spans[-1][1]) == (position, end)
        position = end + 1


@every_family
def test_offsets_rise_and_stay_in_the_text(family):
    _, starts, ends = as_lists(loaded(family)(TEXTS))
    for text, row_starts, row_ends in zip(TEXTS, starts, ends, strict=True):
        edges = [edge for span in zip(row_starts, row_ends, strict=True) for edge in span]
        edges = [0, *edges, len(text.encode())]
        assert edges == sorted(edges)


@every_family
def test_english_needs_no_special_id_even_if_it_spells_one(family):
    text = f"{string.ascii_letters} {string.digits} {string.punctuation} <s> [SEP] </s> <cls>"
    special = reference_tokenizer(tiny_model(family)).all_special_ids
    assert not set(loaded(family)([text])[0].values.numpy()) & set(special)


@every_family
def test_a_rebuilt_tokenizer_gives_the_same_tokens_in_a_graph(family):
    original = loaded(family)
    tokenizer = rebuild_tokenizer(json.loads(json.dumps(original.config())))
    traced = tf.function(tokenizer, [tf.TensorSpec([None], tf.string)], autograph=False)
    assert (tokenizer.prefix, tokenizer.suffix) == (original.prefix, original.suffix)
    assert as_lists(traced(TEXTS)) == as_lists(original(TEXTS))
    assert {part.dtype for part in traced(TEXTS)} == {tf.int32}
    for texts in ([], [""]):
        for tokenize in (traced, original):
            assert as_lists(tokenize(tf.constant(texts, tf.string))) == [[[]] * len(texts)] * 3


@every_family
def test_a_null_byte_does_not_end_the_text(family):
    _, _, [ends] = as_lists(loaded(family)(["a\0b end"]))
    assert ends[-1] == 7


def test_a_damaged_tokenizer_gives_a_clear_error(tmp_path):
    folder = shutil.copytree(tiny_model("bert"), tmp_path / "model")
    (folder / "tokenizer.json").write_text("{")
    with pytest.raises(AbsaError, match="Cannot read the tokenizer"):
        load_tokenizer(folder)
