"""Say what texts praise and criticise."""

import argparse
import json
from dataclasses import asdict

import keras_absa
from keras_absa.cli import arguments, tables


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="+", metavar="TEXT")
    source = parser.add_mutually_exclusive_group()
    arguments.add_model(source)
    source.add_argument(
        "--server", metavar="URL", help="TF Serving, as in http://localhost:8501/v1/models/NAME"
    )
    arguments.add_aspects(parser)
    arguments.add_json(parser)


def run(args: argparse.Namespace) -> None:
    aspects = args.aspects and [args.aspects] * len(args.texts)
    analyzer = keras_absa.connect(args.server) if args.server else keras_absa.load(args.model)
    results = analyzer.predict(args.texts, aspects)
    if args.json:
        print(json.dumps({"results": [asdict(result) for result in results]}))
        return
    for result in results:
        if len(results) > 1:
            print(f"\n{result.text}")
        rows = [(item.term, item.sentiment, f"{item.confidence:.2f}") for item in result.aspects]
        rows += [(term, "not in the text", "") for term in result.missing]
        print(tables.table(rows, left=2) if rows else "No aspects found.")
