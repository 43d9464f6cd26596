"""Measures what each labelled set adds, by training MiniLM on gold sentences alone.

Scores come from validation sentences, and from the training file of `tshirt`, a domain that no
model here has seen.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import keras_absa
from keras_absa.models.catalogue import JOINT
from keras_absa.training.evaluation import evaluate
from keras_absa.training.run import train
from recipes import gold

SETTINGS = replace(JOINT, stage=replace(JOINT.stage, epochs=3, batch_size=48, encoder_rate=3e-4))
MIXES = [(0, 0, False), (0, 0, True), (1500, 0, True), (1500, 1500, True)]


def validation_row(model: Path) -> str:
    """Accuracy and exact-span F1 on each set, as the cells of a table."""
    analyzer = keras_absa.load(model)
    sets = [gold.semeval("rest14")[1], gold.semeval("lap14")[1], gold.examples_of("tshirt")]
    scores = [evaluate(analyzer, examples)[0] for examples in sets]
    return " | ".join(f"{100 * s['accuracy']:.1f} / {100 * s['span_f1']:.1f}" for s in scores)


def main() -> None:
    print("| Trained on | rest14 | lap14 | tshirt |")
    for mix in MIXES:
        splits = gold.pool(*mix)
        with tempfile.TemporaryDirectory() as scratch:
            model = train(SETTINGS, splits, Path(scratch), Path("logs"))
            print(f"| {splits.source} | {validation_row(model)} |", flush=True)


if __name__ == "__main__":
    main()
