"""Averages weights over epochs, which steadies a small model's scores from one to the next."""

from collections.abc import Iterator
from contextlib import contextmanager

import keras


class WeightAverage:
    """A moving average in which the past keeps the share `momentum`; 0 turns it off."""

    def __init__(self, weights: list[keras.Variable], momentum: float) -> None:
        self._weights = weights if momentum else []
        self._momentum = momentum
        self.variables = [keras.Variable(weight.numpy()) for weight in self._weights]

    @contextmanager
    def in_place(self, epoch: int) -> Iterator[None]:
        """Adds this epoch's weights to the average, which stands in for them inside the block."""
        share = max(1 - self._momentum, 1 / epoch)
        latest = [weight.numpy() for weight in self._weights]
        for weight, average, values in zip(self._weights, self.variables, latest, strict=True):
            weight.assign(average.assign((1 - share) * average + share * values))
        yield
        for weight, values in zip(self._weights, latest, strict=True):
            weight.assign(values)
