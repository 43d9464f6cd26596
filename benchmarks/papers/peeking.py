"""Measures what a baseline gains if it is reported at its best look at the set that scores it.

A part of lap14's training set stands in for the test set, so nothing is chosen on the real one.
"""

import argparse
from dataclasses import replace
from statistics import mean, stdev

import numpy as np

from benchmarks.papers.experiments import VECTOR_BASELINES
from benchmarks.papers.tables import table
from keras_absa.data.records import Example
from keras_absa.data.splits import split_validation
from keras_absa.models.catalogue import PRESETS, model_function
from keras_absa.runtime import import_tensorflow
from keras_absa.settings import Settings, Stage
from keras_absa.training.splits import VALIDATION_FRACTION, Splits

STAND_IN = 0.275  # About as many aspects as the test set has, since a smaller set flatters more.
# ASGCN's published code trains like this until it stops gaining, and looks every fifth step.
PEEKING, LOOK_EVERY = Stage(12, batch_size=32, learning_rate=1e-3, decay=False, l2=1e-5), 5


def with_stand_in(splits: Splits, seed: int) -> tuple[Splits, list[Example]]:
    """Smaller splits, and the sentences taken out of them to be scored."""
    known, scored = split_validation(splits.train + splits.validation, STAND_IN, seed)
    return Splits(splits.source, *split_validation(known, VALIDATION_FRACTION, seed)), scored


def looks(settings: Settings, splits: Splits, scored: list[Example]) -> list[float]:
    """The accuracy on `scored` at each look. With no need to validate, it trains on both splits."""
    import keras

    from benchmarks.papers import shared
    from keras_absa.training.dataset import as_dataset, plan_batches
    from keras_absa.training.optimizer import build_optimizer
    from keras_absa.training.step import make_step
    from keras_absa.training.validation import Forward, validate

    known = splits.train + splits.validation
    keras.utils.set_random_seed(settings.seed)
    encoder = shared.vectors(settings.vectors, tuple(e.text for e in known), "vectors")
    model = model_function(settings.model)([encoder], len(splits.labels), **settings.options)
    train, test = (shared.features(model, settings, splits.labels, s) for s in (known, scored))

    rng = np.random.default_rng(settings.seed)
    epochs = [plan_batches(train, PEEKING.batch_size, rng) for _ in range(PEEKING.epochs)]
    batches = as_dataset(train, plan := [batch for epoch in epochs for batch in epoch])
    optimizer = build_optimizer(model, PEEKING, len(plan))
    step, forward = make_step(model, optimizer, PEEKING, batches.element_spec), Forward(model, test)
    seen = []
    for number, batch in enumerate(batches, 1):
        step(batch)
        if number % LOOK_EVERY == 0:
            seen.append(validate(forward).scores["accuracy"])
    return seen


def compare(settings: Settings, splits: Splits) -> list[float]:
    """In points: our way, the best look, and the gain."""
    from benchmarks.papers.trial import trial

    splits, scored = with_stand_in(splits, settings.seed)
    ours = 100 * trial(settings, splits, scored)["test"]["accuracy"]
    best = 100 * max(looks(settings, splits, scored))
    return [ours, best, best - ours]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.papers.peeking", description=__doc__)
    parser.add_argument("models", nargs="+", choices=VECTOR_BASELINES)
    models = parser.parse_args().models
    import_tensorflow()
    rows = []
    for model in models:
        preset = PRESETS[model]["default"]
        runs = [compare(replace(preset, seed=n), Splits.named("lap14", n)) for n in (1, 2, 3)]
        rows.append([model, *(f"{mean(c):.1f} ± {stdev(c):.1f}" for c in zip(*runs, strict=True))])
    print(table(["Model", "Chosen on validation", "Best look", "Gain"], rows))


if __name__ == "__main__":
    main()
