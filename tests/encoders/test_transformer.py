import numpy as np
import pytest
import tensorflow as tf
from numpy.testing import assert_allclose

from keras_absa.encoders.transformer import Transformer
from keras_absa.text.features import passage_features
from keras_absa.text.passages import split
from tests.tiny_models import FAMILIES, tiny_model


@pytest.fixture(scope="module", params=FAMILIES)
def encoder(request):
    return Transformer.from_folder(tiny_model(request.param), "e")


def inputs(encoder, texts):
    features = passage_features(split(tf.constant(texts)), tf.range(len(texts)), [encoder])
    return [features[tensor.name].to_tensor() for tensor in encoder.placeholders()]


def test_a_word_is_the_mean_of_its_subwords(encoder):
    ids, mask, spans = inputs(encoder, ["so so", "the  zyxwv\tbed"])
    pieces = [encoder.tokenizer([word])[0][0].numpy().tolist() for word in ("the", "zyxwv", "bed")]
    prefix, suffix = encoder.tokenizer.prefix, encoder.tokenizer.suffix
    assert ids[1].numpy().tolist() == [*prefix, *pieces[0], *pieces[1], *pieces[2], *suffix]

    first, stop = spans[1, 1].numpy()
    # A tokenizer may spend a token on the space before the word, which is no part of it.
    assert stop == len(prefix + pieces[0] + pieces[1])
    assert 1 < stop - first in (len(pieces[1]), len(pieces[1]) - 1)
    expected = np.mean(encoder.backbone(ids, mask)[1, first:stop], axis=0)
    assert_allclose(encoder(ids, mask, spans)[1, 1], expected, atol=1e-5)


def test_a_passage_over_the_token_limit_keeps_every_word(encoder):
    ids, _, spans = inputs(encoder, [" ".join(["zqxjzqxjzqxjzqxjzqxj"] * 80)])
    assert ids.shape[1] <= 512
    assert spans.shape[1] == 80 and np.all(spans[0, :, 1] > spans[0, :, 0])
