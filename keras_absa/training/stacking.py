"""Refits an ensemble's weights on validation data.

Fine-tuned encoders all but memorise their training rows, so those rows cannot tell a good branch
from an overconfident one.
"""

import keras
import numpy as np

from keras_absa.layers import WeightedSum
from keras_absa.training.validation import Validation

# How strongly the weights are held to equal shares, so that a small set cannot pull them far.
PRIOR = 10.0


def refit_ensemble(model: keras.Model, validation: Validation) -> None:
    [layer] = (layer for layer in model.layers if isinstance(layer, WeightedSum))
    logits = np.stack([validation.joined(f"logits_{scale.name}") for scale in layer.scales], -1)
    layer.set_weights(list(fit_weights(logits, validation.joined("labels"))))


def fit_weights(logits: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The likeliest non-negative weights for `logits` `(aspects, classes, branches)`."""
    logits = logits - logits.mean(axis=1, keepdims=True)
    branches = logits.shape[-1]
    weights = np.full(branches, 1 / branches)
    # The loss curves no more than this, so gradient descent cannot overshoot.
    curvature = np.square(logits).sum() / 2 + PRIOR
    for _ in range(2000):
        mixed = logits @ weights
        errors = np.exp(mixed - np.logaddexp.reduce(mixed, axis=1, keepdims=True)) - targets
        gradient = np.einsum("ac,acb->b", errors, logits) + PRIOR * (weights - 1 / branches)
        weights = np.maximum(weights - gradient / curvature, 0)
    return weights
