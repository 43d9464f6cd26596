"""Compares every model's layers on another Keras backend or device with TensorFlow's on a CPU.

The first run writes the reference file, and later runs are measured against it. The encoders need
TensorFlow, so a table of vectors stands in for them.
"""

import argparse
import sys
from pathlib import Path
from typing import Any

import keras
import numpy as np
from keras import ops

from keras_absa.encoders.base import Encoder
from keras_absa.layers.base import Tensor
from keras_absa.models.catalogue import PRESETS, model_function

WORDS, WIDTH, CLASSES = 50, 24, 3
LENGTHS = np.array([9, 4, 7, 1])
ASPECTS = np.array([[0, 0, 1], [0, 5, 8], [1, 3, 4], [2, 2, 4], [3, 0, 1]], np.int32)
# The largest error allowed, as a share of the largest value.
TOLERANCES = {"float32": 1e-4, "mixed_float16": 2e-2}


class Table(Encoder):
    hidden_dim = WIDTH

    def __init__(self, name: str, contextual: bool) -> None:
        super().__init__(name=name)
        self.contextual = contextual
        self.table = keras.layers.Embedding(WORDS, WIDTH)

    def placeholders(self) -> list[Tensor]:
        return [keras.Input((None,), dtype="int32", name=f"{self.name}_ids")]

    def call(self, ids: Tensor) -> Tensor:
        return self.table(ids)


def build(name: str, rng: np.random.Generator) -> keras.Model:
    """A narrow model with no dropout, whose weights are the same on every backend."""
    preset = PRESETS[name]["default"]
    changes = {"hidden_dim": WIDTH, "dropout": 0.0, "aspect_dropout": 0.0}
    options = {key: changes.get(key, value) for key, value in preset.options.items()}
    encoders = [Table(f"table_{n}", contextual=n > 0) for n in range(len(preset.encoders))]
    model = model_function(name)(encoders, CLASSES, **options)
    model.set_weights([rng.normal(0, 0.2, weight.shape) for weight in model.weights])
    return model


def measure(name: str) -> dict[str, np.ndarray]:
    """The outputs for a padded batch, and the gradient of its loss."""
    rng = np.random.default_rng(0)
    model = build(name, rng)
    mask = np.arange(LENGTHS.max()) < LENGTHS[:, None]
    ids, heads = (rng.integers(1, stop, mask.shape, np.int32) * mask for stop in (WORDS, 4))
    given: dict[str, Any] = {"word_mask": mask, "aspects": ASPECTS, "heads": heads}
    batch = {key: ops.convert_to_tensor(given.get(key, ids)) for key in model.input}
    outputs = [ops.cast(values, "float32") for _, values in sorted(model(batch).items())]

    # Eagerly, since the longest aspect decides a shape.
    trained = keras.Model(model.input, model.output["logits"])
    loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True)
    trained.compile(keras.optimizers.SGD(1.0), loss, run_eagerly=True, auto_scale_loss=False)
    before, labels = flat(model.weights), ops.arange(len(ASPECTS)) % CLASSES
    trained.compute_loss(y=labels, y_pred=trained(batch))  # Or JAX traces the model to build it.
    trained.train_on_batch(batch, labels)
    return {f"{name} outputs": flat(outputs), f"{name} gradient": before - flat(model.weights)}


def flat(tensors: list[Tensor]) -> np.ndarray:
    return np.concatenate([np.ravel(ops.convert_to_numpy(tensor)) for tensor in tensors])


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.backends", description=__doc__)
    parser.add_argument("reference", type=Path, help="an .npz file")
    parser.add_argument("--policy", choices=TOLERANCES, default="float32")
    args = parser.parse_args()
    keras.config.set_dtype_policy(args.policy)
    measured = {key: values for name in PRESETS for key, values in measure(name).items()}
    if not args.reference.exists():
        np.savez(args.reference, allow_pickle=False, **measured)
        print(f"Wrote {args.reference}.")
        return
    with np.load(args.reference) as reference:
        errors = {
            key: np.abs(values - reference[key]).max() / np.abs(reference[key]).max()
            for key, values in measured.items()
        }
    print(*(f"{key:<20} {error:.1e}" for key, error in errors.items()), sep="\n")
    if not all(error <= TOLERANCES[args.policy] for error in errors.values()):
        sys.exit(f"error: some differ by more than {TOLERANCES[args.policy]}.")


if __name__ == "__main__":
    main()
