"""Scores, from plain arrays."""

import numpy as np


def confusion_matrix(truth: np.ndarray, guess: np.ndarray, classes: int) -> np.ndarray:
    """Counts, with a row for each true class."""
    return np.bincount(truth * classes + guess, minlength=classes**2).reshape(classes, classes)


def accuracy(confusion: np.ndarray) -> float:
    return float(np.trace(confusion) / max(confusion.sum(), 1))


def by_class(confusion: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each class's precision, recall and F1."""
    right, guessed, true = np.diag(confusion), confusion.sum(axis=0), confusion.sum(axis=1)
    return (
        right / np.maximum(guessed, 1),
        right / np.maximum(true, 1),
        2 * right / np.maximum(guessed + true, 1),
    )


def macro_f1(confusion: np.ndarray) -> float:
    """The mean F1 of the classes that occur, as a truth or as a guess."""
    occurs = confusion.sum(axis=0) + confusion.sum(axis=1) > 0
    return float(by_class(confusion)[2][occurs].sum() / max(occurs.sum(), 1))


def set_f1(truth: set, guess: set) -> float:
    return 2 * len(truth & guess) / max(len(truth) + len(guess), 1)


def calibration_error(confidence: np.ndarray, right: np.ndarray, bins: int = 10) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    index = np.minimum((confidence * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(index, right - confidence)).sum() / len(right))


def cross_entropy(logits: np.ndarray, targets: np.ndarray) -> float:
    log_total = np.logaddexp.reduce(logits, axis=-1, keepdims=True)
    return float((targets * (log_total - logits)).sum() / max(len(logits), 1))


def fit_temperature(logits: np.ndarray, targets: np.ndarray) -> float:
    """The divisor of the logits under which held-out labels are likeliest.

    The labels are softened by one example, so that a small set without errors stays modest.
    """
    targets = (targets * len(targets) + 1 / targets.shape[1]) / (len(targets) + 1)
    candidates = np.geomspace(0.25, 8, 101)
    return float(min(candidates, key=lambda value: cross_entropy(logits / value, targets)))
