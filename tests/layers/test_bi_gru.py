import keras
import numpy as np
import pytest
import tensorflow as tf
from numpy.testing import assert_allclose

from keras_absa.layers import BiGRU, PositionBiGRU


@pytest.mark.parametrize("eager", [False, True])
@pytest.mark.parametrize("training", [False, True])
def test_states_and_gradients_equal_those_of_keras(training, eager):
    rng = np.random.default_rng(0)
    inputs = tf.constant(rng.normal(size=(3, 5, 4)), tf.float32)
    mask = tf.sequence_mask([2, 5, 1])
    direction = rng.normal(size=(3, 5, 12))
    results, weights = [], None
    for layer in (keras.layers.Bidirectional(keras.layers.GRU(6, return_sequences=True)), BiGRU(6)):
        layer.build(inputs.shape)
        weights = weights or [rng.normal(size=weight.shape) / 2 for weight in layer.weights]
        layer.set_weights(weights)

        def run(layer=layer):
            with tf.GradientTape() as tape:
                tape.watch(inputs)
                states = layer(inputs, mask=mask, training=training)
                loss = tf.reduce_sum(states * direction)
            return states, *tape.gradient(loss, [inputs, *(w.value for w in layer.weights)])

        results.append(run() if eager else tf.function(run)())
    for expected, actual in zip(*results, strict=True):
        assert_allclose(actual, expected, atol=2e-5)


@pytest.mark.parametrize("smooth", [False, True])
def test_regrouping_the_positions_changes_no_state_or_gradient(smooth):
    rng = np.random.default_rng(0)
    inputs = tf.constant(rng.normal(size=(2, 4, 3)), tf.float32)
    distance, mask = tf.constant([[0, 1, 2, 3], [1, 0, 0, 1]]), tf.sequence_mask([4, 3])
    direction, layer = rng.normal(size=(2, 4, 10)), PositionBiGRU(5, 9, smooth)
    layer.build(inputs.shape)

    @tf.function
    def run(training):
        with tf.GradientTape() as tape:
            states = layer(inputs, distance, mask=mask, training=training)
            loss = tf.reduce_sum(states * direction)
        gradients = tape.gradient(loss, [weight.value for weight in layer.weights])
        return states, *map(tf.convert_to_tensor, gradients)

    for expected, actual in zip(run(False), run(True), strict=True):
        assert np.any(expected)
        assert_allclose(actual, expected, atol=2e-5)


def test_hands_over_to_keras_on_a_gpu(monkeypatch):
    monkeypatch.setattr(tf.config, "list_logical_devices", lambda kind: ["GPU:0"])
    monkeypatch.setattr(keras.layers.Bidirectional, "call", lambda *_, **__: tf.constant(7.0))
    assert BiGRU(2)(np.ones((1, 1, 1), np.float32), mask=np.ones((1, 1), bool)) == 7
