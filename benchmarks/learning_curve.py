"""Trains on a few `tshirt` rows, from the ready model and from its plain encoder."""

import argparse
import csv
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from keras_absa.data.datasets import source_file
from keras_absa.training.splits import Splits

STARTS = {"ready model": ["--init", "reviews"], "plain encoder": []}
SCORES = ("accuracy", "macro_f1", "span_f1")


def write_rows(path: Path, count: int, seed: int) -> None:
    """A CSV file as a user would have it, of whole sentences in random order."""
    splits = Splits.named("tshirt", seed)
    examples = splits.train + splits.validation
    random.Random(seed).shuffle(examples)
    rows = [
        (e.text, e.text[a.start : a.end], a.label, a.start, a.end)
        for e in examples
        for a in e.aspects
    ]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "aspect", "label", "start", "end"), *rows[:count]])


def run(start: list[str], count: int, seed: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        write_rows(rows := Path(scratch) / "rows.csv", count, seed)
        options = {
            "train": rows,
            "test": source_file("tshirt/test.raw"),
            "seed": seed,
            "output": scratch,
        }
        command = ["train", "--json", "--model=joint", *(f"--{k}={v}" for k, v in options.items())]
        began = time.perf_counter()
        printed = subprocess.check_output([sys.executable, "-m", "keras_absa", *command, *start])
    scores = json.loads(printed)["test"]
    return {name: 100 * scores[name] for name in SCORES} | {"seconds": time.perf_counter() - began}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", type=int, default=[100, 400, 800])
    parser.add_argument("--seeds", nargs="+", type=int, default=[1])
    args = parser.parse_args()
    print("| Rows | Start | Accuracy | Macro-F1 | Span F1 | Seconds |")
    for count in args.rows:
        for name, start in STARTS.items():
            runs = [run(start, count, seed) for seed in args.seeds]
            means = (f"{statistics.mean(r[key] for r in runs):.1f}" for key in runs[0])
            print(f"| {count} | {name} | {' | '.join(means)} |", flush=True)


if __name__ == "__main__":
    main()
