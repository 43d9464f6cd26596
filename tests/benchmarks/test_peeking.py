from dataclasses import replace

from benchmarks.papers import peeking
from keras_absa.training.splits import Splits
from tests.reviews import EXAMPLES

SPLITS = Splits("tiny", EXAMPLES[2:], EXAMPLES[:2])


def test_the_stand_in_is_kept_from_training_and_validation():
    splits, scored = peeking.with_stand_in(SPLITS, seed=1)
    parts = splits.train, splits.validation, scored
    assert all(parts)
    assert sorted(e.text for part in parts for e in part) == sorted(e.text for e in EXAMPLES)


def test_a_model_is_looked_at_as_it_learns(tiny_settings, monkeypatch):
    stage = replace(peeking.PEEKING, epochs=40, learning_rate=0.02)  # One step an epoch.
    monkeypatch.setattr(peeking, "PEEKING", stage)
    seen = peeking.looks(tiny_settings("asgcn"), SPLITS, EXAMPLES)
    assert len(seen) == 8
    assert seen[0] < seen[-1]
