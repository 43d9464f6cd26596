"""Runs in TensorFlow 2.20, the runtime of the stock server, where `keras_absa` is not installed.

`old_runtime.py FOLDER` replays a model's warm-up requests and prints the answers as JSON.
`old_runtime.py --ops` prints `keras_absa/serving/server_ops.json`.
"""

import json
import sys

import tensorflow as tf
from tensorflow.python.framework import kernels
from tensorflow_serving.apis.prediction_log_pb2 import PredictionLog

# The part of TensorFlow Text that the server links and that our tokenizers could need.
TEXT_OPS = [
    "CaseFoldUTF8",
    "FastBertNormalize",
    "FastWordpieceTokenizeWithOffsets",
    "NormalizeUTF8",
    "NormalizeUTF8WithOffsetsMap",
    "FindSourceOffsets",
    "RegexSplitWithOffsets",
    "SentencepieceOp",
    "SentencepieceTokenizeOp",
    "SentencepieceTokenizeWithOffsetsOp",
]


def cpu_ops():
    listed = kernels.get_all_registered_kernels().kernel
    names = {kernel.op for kernel in listed if kernel.device_type in ("CPU", "DEFAULT")}
    return sorted(
        name for name in names if not name.startswith(("_", "Xla")) and "PyFunc" not in name
    )


def replay(folder):
    import tensorflow_text  # noqa: F401

    answers = {}
    warmup = f"{folder}/assets.extra/tf_serving_warmup_requests"
    records = list(tf.data.TFRecordDataset(warmup).as_numpy_iterator())
    with tf.compat.v1.Session(graph=tf.Graph()) as session:
        signatures = tf.compat.v1.saved_model.load(session, ["serve"], folder).signature_def
        for record in records:
            request = PredictionLog.FromString(record).predict_log.request
            spec = signatures[request.model_spec.signature_name]
            feeds = {spec.inputs[k].name: tf.make_ndarray(v) for k, v in request.inputs.items()}
            outputs = session.run({name: info.name for name, info in spec.outputs.items()}, feeds)
            answers[request.model_spec.signature_name] = {k: v.tolist() for k, v in outputs.items()}
    return answers


if __name__ == "__main__":
    assert tf.__version__.startswith("2.20.")
    result = cpu_ops() + TEXT_OPS if sys.argv[1] == "--ops" else replay(sys.argv[1])
    print(json.dumps(result, default=bytes.decode))
