import numpy as np
import pytest

from keras_absa.training import metrics
from keras_absa.training.stacking import fit_weights


def test_scores_of_a_small_confusion_matrix():
    confusion = metrics.confusion_matrix(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1]), 3)
    assert confusion.tolist() == [[2, 1, 0], [0, 1, 0], [0, 0, 0]]
    assert metrics.accuracy(confusion) == 0.75
    assert metrics.macro_f1(confusion) == pytest.approx((0.8 + 2 / 3) / 2)


def test_set_f1():
    assert metrics.set_f1({1, 2, 3}, {3, 4}) == pytest.approx(0.4)


def test_calibration_error():
    confidence, right = np.array([0.95, 0.95, 0.65, 0.65]), np.array([True, False, True, True])
    assert metrics.calibration_error(confidence, right) == pytest.approx((0.45 + 0.35) / 2)


def test_temperature_undoes_overconfidence():
    logits = np.tile([3 * np.log(4), 0], (1000, 1))
    targets = np.eye(2)[[0] * 800 + [1] * 200]
    assert metrics.fit_temperature(logits, targets) == pytest.approx(3, rel=0.03)


def test_stacking_trusts_a_calibrated_branch_over_a_confident_guesser():
    rng = np.random.default_rng(0)
    honest, noise = rng.normal(size=(2, 3000, 3))
    targets = np.eye(3)[(2 * honest + rng.gumbel(size=honest.shape)).argmax(axis=1)]
    weights = fit_weights(np.stack([2 * honest, 5 * noise], axis=-1), targets)
    assert weights == pytest.approx([1, 0], abs=0.1)
