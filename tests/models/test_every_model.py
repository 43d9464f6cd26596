"""The suite that every architecture in the catalogue passes."""

import functools

import keras
import numpy as np
import pytest
import tensorflow as tf
from numpy.testing import assert_allclose

from keras_absa.data.parsing import Parser
from keras_absa.encoders.base import encoders_of
from keras_absa.models.catalogue import PRESETS
from keras_absa.serving.network import restore
from keras_absa.text.features import take
from keras_absa.training.dataset import featurize
from keras_absa.training.evaluation import evaluate
from tests.reviews import EXAMPLES, LABELS, SPANS, TEXTS


@pytest.fixture(scope="module", params=PRESETS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def analyzer(name, analyzer_of):
    return analyzer_of(name)


@pytest.fixture(scope="module")
def model(name, trained):
    return restore(trained(name))


@pytest.fixture(scope="module")
def batch_for(analyzer):
    description = analyzer.description
    arcs = description.parser and Parser(description.parser)(TEXTS)

    @functools.cache
    def batch(model):
        features = featurize(model, EXAMPLES, LABELS, description.whole_words, arcs)
        values = take(features, tf.range(features["word_mask"].nrows()))
        return {name: values[name] for name in model.input}

    return batch


def probabilities(results):
    return [list(aspect.probabilities.values()) for r in results for aspect in r.aspects]


def test_fits_twenty_examples(analyzer):
    scores, _ = evaluate(analyzer, EXAMPLES[:20])
    assert scores["accuracy"] == 1


def test_saved_model_agrees_with_keras(analyzer, model, batch_for):
    expected = tf.nn.softmax(model(batch_for(model))["logits"] / analyzer.description.temperature)
    assert_allclose(probabilities(analyzer.predict(TEXTS, SPANS)), expected, atol=1e-5)


def test_same_answer_alone_and_in_a_batch(analyzer):
    texts = ["A superb pizza, I suppose.", "The poor waiter " + "and so on " * 900, "Bed."]
    aspects = [["pizza"], ["waiter", (8001, 8003)], ["bed"]]
    alone = [
        analyzer.predict([text], [wanted])[0] for text, wanted in zip(texts, aspects, strict=True)
    ]
    assert_allclose(
        probabilities(analyzer.predict(texts, aspects)), probabilities(alone), atol=1e-5
    )


def test_extra_padding_changes_nothing(model, batch_for):
    batch = batch_for(model)
    padded = {
        name: tf.pad(values, [[0, 0], [0, 7], [0, 0]][: values.shape.rank])
        for name, values in batch.items()
    }
    padded["aspects"] = batch["aspects"]
    assert_allclose(model(padded)["logits"], model(batch)["logits"], atol=1e-4)


def test_every_trainable_weight_has_a_gradient(model, batch_for):
    with tf.GradientTape() as tape:
        outputs = model(batch_for(model))
        loss = sum(
            tf.reduce_sum(outputs[name] ** 2) for name in ("logits", "word_tags") if name in outputs
        )
    weights = model.trainable_weights
    for weight, gradient in zip(weights, tape.gradient(loss, weights), strict=True):
        assert gradient is not None and np.any(tf.convert_to_tensor(gradient)), weight.path


def test_keras_round_trip(model, batch_for, tmp_path):
    model.save(tmp_path / "model.keras")
    loaded = keras.saving.load_model(tmp_path / "model.keras")
    assert_allclose(
        loaded(batch_for(loaded))["logits"], model(batch_for(model))["logits"], atol=1e-6
    )


def test_recurrent_layers_can_use_cudnn(model):
    recurrent = [layer for layer in model._flatten_layers() if isinstance(layer, keras.layers.RNN)]
    assert recurrent or all(encoder.contextual for encoder in encoders_of(model))
    for cell in (layer.cell for layer in recurrent):
        assert cell.activation is keras.activations.tanh
        assert cell.recurrent_activation is keras.activations.sigmoid
        assert cell.use_bias and not cell.recurrent_dropout and getattr(cell, "reset_after", True)


def test_each_weight_is_stored_once(name, trained, model):
    stored = tf.train.list_variables(str(trained(name) / "variables" / "variables"))
    assert sum(np.prod(shape) for _, shape in stored if shape) == sum(
        np.prod(weight.shape) for weight in model.weights if weight.ndim
    )
