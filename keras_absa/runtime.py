"""Starts TensorFlow without its log noise."""

import logging
import os
import sys


def import_tensorflow() -> None:
    """Imports TensorFlow quietly, unless the user has set `TF_CPP_MIN_LOG_LEVEL`."""
    if "tensorflow" in sys.modules or "TF_CPP_MIN_LOG_LEVEL" in os.environ:
        return
    os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
    # The native library writes its first lines before it reads that variable.
    stderr = os.dup(2)
    with open(os.devnull, "w") as void:  # noqa: PTH123
        os.dup2(void.fileno(), 2)
        try:
            import tensorflow as tf

            tf.config.list_physical_devices()
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
    for name in ("tensorflow", "absl"):
        logging.getLogger(name).setLevel(logging.ERROR)
