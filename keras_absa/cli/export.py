"""Copy a model to the next version folder of a directory that TF Serving watches."""

import argparse
import shutil
import tempfile
from pathlib import Path

from keras_absa.cli import arguments
from keras_absa.serving.description import Description
from keras_absa.serving.versions import find_model, publish


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_model(parser)
    parser.add_argument("--output", required=True, type=Path, metavar="DIR")


def run(args: argparse.Namespace) -> None:
    source = find_model(args.model)
    Description.read(source)
    args.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".export-", dir=args.output) as scratch:
        staged = shutil.copytree(source, Path(scratch) / "model")
        print(f"Saved {publish(staged, args.output)}.")
