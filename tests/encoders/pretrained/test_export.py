import keras
import numpy as np
import pytest
import tensorflow as tf

from keras_absa.encoders.pretrained.backbones import load_backbone
from keras_absa.encoders.pretrained.tokenizers import load_tokenizer
from tests.encoders.pretrained.references import SENTENCES
from tests.tiny_models import tiny_model


@pytest.mark.parametrize("family", ["bert", "roberta", "xlnet"])
def test_raw_text_gives_the_reference_states_in_the_session_loader(family, tmp_path):
    tokenizer, backbone = load_tokenizer(tiny_model(family)), load_backbone(tiny_model(family))

    def encode(text):
        before, after = (
            tf.tile(tf.constant([special], tf.int32), [tf.size(text), 1])
            for special in (tokenizer.prefix, tokenizer.suffix)
        )
        ids = tf.concat([before, tokenizer(text)[0], after], axis=1)
        padding_mask = tf.sequence_mask(ids.row_lengths())
        return {"states": backbone(ids.to_tensor(), padding_mask)[padding_mask]}

    archive = keras.export.ExportArchive()
    archive.track(tokenizer)
    archive.add_endpoint("serving_default", encode, [tf.TensorSpec([None], tf.string, "text")])
    archive.write_out(str(tmp_path), verbose=False)

    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        graph = tf.compat.v1.saved_model.load(session, ["serve"], str(tmp_path))
        signature = graph.signature_def["serving_default"]
        feeds = {signature.inputs["text"].name: SENTENCES}
        states = session.run(signature.outputs["states"].name, feeds)
    with np.load(tiny_model(family) / "reference.npz") as reference:
        np.testing.assert_allclose(states, reference["states"], atol=1e-4, rtol=0)
    assert not list(tmp_path.glob("assets/*"))
    ops = {node.op for function in graph.graph_def.library.function for node in function.node_def}
    assert not [op for op in ops if op.startswith(("_", "Xla", "Mutable")) or "PyFunc" in op]
