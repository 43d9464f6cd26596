"""Say what texts praise and criticise."""

import argparse
import json
from dataclasses import asdict

import keras_absa
from keras_absa.cli import arguments, tables


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="+", metavar="TEXT")
    arguments.add_model(parser)
    arguments.add_aspects(parser)
    arguments.add_json(parser)


def run(args: argparse.Namespace) -> None:
    aspects = args.aspects and [args.aspects] * len(args.texts)
    results = keras_absa.load(args.model).predict(args.texts, aspects)
    if args.json:
        print(json.dumps({"results": [asdict(result) for result in results]}))
        return
    for result in results:
        if len(results) > 1:
            print(f"\n{result.text}")
        rows = [(item.term, item.sentiment, f"{item.confidence:.2f}") for item in result.aspects]
        rows += [(term, "not in the text", "") for term in result.missing]
        print(tables.table(rows, left=2) if rows else "No aspects found.")
