"""What an export must pass before a server can see it."""

import json
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

from keras_absa.encoders.base import encoders_of
from keras_absa.errors import AbsaError
from keras_absa.serving.description import Description
from keras_absa.serving.session import Session
from keras_absa.serving.warmup import SAMPLE
from keras_absa.text.alignment import head_words, words_in
from keras_absa.text.features import aspect_features, passage_features, take
from keras_absa.text.passages import split

# Written by tests/serving/old_runtime.py, in the TensorFlow that the stock server is built from.
SERVER_OPS = Path(__file__).with_name("server_ops.json")


def check_ops(folder: Path) -> None:
    """The stock CPU server has no newer op, no cuDNN, no Python and no XLA."""
    graph = SavedModel.FromString((folder / "saved_model.pb").read_bytes()).meta_graphs[0].graph_def
    functions = graph.library.function
    nodes = [*graph.node, *(node for function in functions for node in function.node_def)]
    known = {*json.loads(SERVER_OPS.read_bytes()), *(f.signature.name for f in functions)}
    foreign = {node.op for node in nodes} - known
    if any("_XlaMustCompile" in item.attr and item.attr["_XlaMustCompile"].b for item in functions):
        foreign.add("jit_compile")
    if foreign:
        raise AbsaError(f"The model needs {', '.join(sorted(foreign))}, which TF Serving lacks.")


def check_answer(model: keras.Model, description: Description, folder: Path) -> None:
    """The Session loader must give the Keras model's answer."""
    inputs = {name: [SAMPLE[name]] for name in description.signatures["classify_span"]["inputs"]}
    served = Session(folder).run("classify_span", **inputs)["probabilities"]

    zero, passages = tf.zeros([1], tf.int32), split(tf.constant(inputs["text"]))
    heads = head_words(passages, tf.constant(inputs["arcs"])) if "arcs" in inputs else None
    first, stop = words_in(passages, zero, tf.constant(inputs["start"]), tf.constant(inputs["end"]))
    features = passage_features(passages, zero, encoders_of(model), heads)
    batch = take(features | aspect_features(passages, first, stop, zero, 1), zero)
    logits = model({name: batch[name] for name in model.input})["logits"]
    # The tolerance allows for a GPU's reduced-precision matrix products.
    if not np.allclose(served, tf.nn.softmax(logits / description.temperature), atol=5e-3):
        raise AbsaError("The exported model disagrees with the trained one, so it was not saved.")
