import functools
import json
import shutil

import h5py
import keras
import numpy as np
import pytest
import tensorflow as tf
from safetensors.numpy import load_file

from keras_absa.encoders.pretrained.backbones import (
    backbone_config,
    load_backbone,
    rebuild_backbone,
)
from keras_absa.errors import AbsaError
from tests.tiny_models import FAMILIES, tiny_model

# The other families run the same layers as BERT.
both_networks = pytest.mark.parametrize("family", ["bert", "xlnet"])
SIGNATURE = [tf.TensorSpec([None, None], tf.int32), tf.TensorSpec([None, None], tf.bool)]


@functools.cache
def loaded(family):
    return load_backbone(tiny_model(family))


def reference(family):
    with np.load(tiny_model(family) / "reference.npz") as stored:
        return stored["token_ids"], stored["padding_mask"], stored["states"]


def assert_matches(encode, family, tolerance=1e-4):
    token_ids, padding_mask, states = reference(family)
    output = tf.cast(encode(token_ids, padding_mask), tf.float32).numpy()
    np.testing.assert_allclose(output[padding_mask], states, atol=tolerance, rtol=0)
    assert not output[~padding_mask].any()


def rebuilt(family, policy="float32", **changes):
    config = json.loads(json.dumps(backbone_config(loaded(family))))
    before = keras.config.dtype_policy()
    keras.config.set_dtype_policy(policy)
    try:
        backbone = rebuild_backbone(config | changes)
    finally:
        keras.config.set_dtype_policy(before)
    backbone.set_weights(loaded(family).get_weights())
    return backbone


def as_model(backbone):
    inputs = [keras.Input((None,), dtype="int32"), keras.Input((None,), dtype="bool")]
    return keras.Model(inputs, backbone(*inputs))


def gradients(backbone, family, training):
    token_ids, padding_mask, _ = reference(family)
    with tf.GradientTape() as tape:
        output = tf.cast(backbone(token_ids, padding_mask, training=training), tf.float32)
        loss = tf.reduce_sum(tf.sin(output))
    return [tf.convert_to_tensor(each) for each in tape.gradient(loss, backbone.trainable_weights)]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_padded_batch_matches_transformers(family):
    backbone = loaded(family)
    assert_matches(backbone, family)
    assert (backbone.hidden_dim, backbone.max_tokens) == (reference(family)[2].shape[1], 512)


def test_xlnet_loads_from_its_publishers_h5_file(tmp_path):
    shutil.copy(tiny_model("xlnet") / "config.json", tmp_path)
    with h5py.File(tmp_path / "tf_model.h5", "w") as file:
        for name, tensor in load_file(tiny_model("xlnet") / "model.safetensors").items():
            name = name.replace(".", "/").replace("/layer/", "/layer_._")
            name = name.replace("norm/weight", "norm/gamma").replace("norm/bias", "norm/beta")
            if name.endswith(("layer_1/weight", "layer_2/weight")):
                name, tensor = name.replace("weight", "kernel"), tensor.T
            top_layer = name.split("/")[0]
            file[f"{top_layer}/tfxl_net_lm_head_model/{name}:0"] = tensor.astype(np.float32)
    assert_matches(load_backbone(tmp_path), "xlnet")


@both_networks
def test_one_trace_with_a_loop_serves_every_shape(family):
    backbone = loaded(family)

    @tf.function(input_signature=SIGNATURE, autograph=False)
    def encode(token_ids, padding_mask):
        start = tf.zeros([*tf.unstack(tf.shape(token_ids)), backbone.hidden_dim])
        return tf.while_loop(
            lambda step, _: step < 1,
            lambda step, _: (step + 1, backbone(token_ids, padding_mask)),
            (0, start),
        )[1]

    assert_matches(encode, family)
    token_ids, padding_mask, _ = reference(family)
    length = padding_mask[1].sum()
    alone = encode(token_ids[1:2, :length], padding_mask[1:2, :length])[0]
    # Beside an empty sentence and one of the greatest length, and padded with invalid ids.
    crowd = np.full((3, 520), -1, np.int32)
    crowd[1, :length], crowd[2, :512] = token_ids[1, :length], 7
    output = encode(crowd, crowd >= 0).numpy()
    np.testing.assert_allclose(output[1, :length], alone, atol=1e-5)
    assert np.isfinite(output).all() and not output[0].any()
    for shape in [(0, 5), (0, 0), (2, 0), (2, 3)]:
        output = encode(np.zeros(shape, np.int32), np.zeros(shape, bool))
        np.testing.assert_array_equal(output, np.zeros((*shape, backbone.hidden_dim)))


@both_networks
@pytest.mark.parametrize(
    ("policy", "tolerance"), [("mixed_bfloat16", 0.2), ("mixed_float16", 0.03)]
)
def test_mixed_precision_predicts_and_trains(family, policy, tolerance):
    backbone = rebuilt(family, policy)
    assert backbone(*reference(family)[:2]).dtype == policy.removeprefix("mixed_")
    assert_matches(backbone, family, tolerance)
    for gradient in gradients(backbone, family, training=True):
        assert gradient.dtype == tf.float32
        assert np.isfinite(gradient).all() and np.any(gradient)


@both_networks
def test_the_written_gradients_equal_automatic_ones(family):
    backbone = rebuilt(family, dropout=0.0)
    written, automatic = (gradients(backbone, family, training) for training in (True, False))
    for ours, theirs in zip(written, automatic, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-3, rtol=1e-4)


def test_dropout_draws_anew_at_its_rate_and_keeps_the_mean():
    dropout = loaded("bert").blocks[0].dropout
    draw = tf.function(lambda: dropout(tf.ones([999, 101]), training=True))
    first, second = draw().numpy(), draw().numpy()
    assert (first == 0).mean() == pytest.approx(0.1, abs=0.01)
    assert first.mean() == pytest.approx(1, abs=0.01)
    assert (first != second).any()


@both_networks
def test_embeddings_and_blocks_hold_every_weight_and_can_be_frozen(family):
    backbone = rebuilt(family)
    for layer in [*backbone.embeddings, *backbone.blocks]:
        assert backbone.trainable_weights
        layer.trainable = False
    assert not backbone.trainable_weights


@both_networks
@pytest.mark.parametrize("policy", ["float32", "mixed_bfloat16"])
def test_a_keras_file_gives_the_same_answers(family, policy, tmp_path):
    inputs = list(reference(family)[:2])
    model = as_model(rebuilt(family, policy))
    model.save(tmp_path / "model.keras")
    restored = keras.saving.load_model(tmp_path / "model.keras")
    np.testing.assert_array_equal(restored(inputs), model(inputs))


def test_damaged_weights_give_a_clear_error(tmp_path):
    folder = shutil.copytree(tiny_model("bert"), tmp_path / "model")
    (folder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(AbsaError, match="damaged"):
        load_backbone(folder)
