"""Trains models on the benchmarks with several seeds, and prints the mean test scores.

Each finished run is a row of `accuracy.jsonl`, and is skipped while its settings stay the same.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from keras_absa.files import replacing
from keras_absa.models.catalogue import PRESETS

RESULTS = Path(__file__).with_name("accuracy.jsonl")
OUTPUT = Path("saved_models") / "benchmarks"

Row = dict[str, Any]


def train(model: str, dataset: str, seed: int) -> Row:
    command = f"-m keras_absa train --json --model {model} --dataset {dataset} --seed {seed}"
    output = OUTPUT / f"{model}-{dataset}-{seed}"
    began = time.perf_counter()
    printed = subprocess.check_output([sys.executable, *command.split(), "--output", output])
    scores = json.loads(printed)
    return {
        "validation_accuracy": round(scores["validation"]["accuracy"], 4),
        **{name: round(scores["test"][name], 4) for name in ("accuracy", "macro_f1")},
        "seconds": round(time.perf_counter() - began),
    }


def in_use(fields: list[tuple[str, Any]]) -> Row:
    """Leaves out what is switched off, so that a new setting does not outdate earlier rows."""
    return {name: value for name, value in fields if value}


def summary(rows: list[Row], name: str) -> str:
    values = [100 * row[name] for row in rows]
    spread = f" ± {statistics.stdev(values):.1f}" if len(values) > 1 else ""
    return f"{statistics.mean(values):.1f}{spread}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True, choices=PRESETS)
    parser.add_argument("--datasets", nargs="+", default=["rest14", "lap14"])
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    args = parser.parse_args()

    lines = RESULTS.read_text().splitlines() if RESULTS.exists() else []
    rows = {(row["model"], row["dataset"], row["seed"]): row for row in map(json.loads, lines)}
    for dataset in args.datasets:
        for seed in args.seeds:
            run = {"model": args.model, "dataset": dataset, "seed": seed}
            preset = replace(PRESETS[args.model]["default"], seed=seed)
            settings = json.loads(json.dumps(asdict(preset, dict_factory=in_use)))
            if rows.get(key := (args.model, dataset, seed), {}).get("settings") != settings:
                rows[key] = run | train(*key) | {"settings": settings}
                with replacing(RESULTS) as scratch:
                    scratch.write_text("".join(json.dumps(rows[k]) + "\n" for k in sorted(rows)))
        group = [rows[args.model, dataset, seed] for seed in args.seeds]
        scores = (f"{name} {summary(group, name)}" for name in ("accuracy", "macro_f1"))
        print(f"{args.model} on {dataset}, {len(group)} seeds: {', '.join(scores)}")


if __name__ == "__main__":
    main()
