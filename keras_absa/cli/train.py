"""Train a model, and save it as the next version folder."""

import argparse
import json
import logging
from pathlib import Path
from typing import Any

from keras_absa.cli import arguments, tables
from keras_absa.cli import settings as options
from keras_absa.data.datasets import NAMES, load_test
from keras_absa.data.records import Corpus
from keras_absa.errors import AbsaError
from keras_absa.models.catalogue import PRESETS
from keras_absa.serving.description import Description
from keras_absa.serving.versions import SAVED_MODELS

DEMONSTRATION = (
    "This is a demonstration on the small built-in sample, which is model-written and "
    "model-labelled.\nFor real results, add --dataset rest14 or --train YOUR_FILE.csv."
)

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", required=True, choices=PRESETS, help="the architecture")
    data = parser.add_mutually_exclusive_group()
    data.add_argument("--dataset", choices=NAMES, help="default: sample, a demonstration")
    file: dict[str, Any] = {"type": arguments.existing_file, "metavar": "FILE"}
    data.add_argument("--train", **file, help="your own labelled file")
    parser.add_argument("--validation", **file, help="default: a tenth of the training sentences")
    parser.add_argument("--test", **file, help="scored once, at the end")
    parser.add_argument("--output", type=Path, metavar="DIR", help="default: saved_models/MODEL")
    parser.add_argument("--logdir", type=Path, default="logs", metavar="DIR", help="default: logs")
    parser.add_argument("--profile", action="store_true", help="profile an epoch for TensorBoard")
    arguments.add_json(parser)
    options.add_arguments(parser)
    arguments.add_columns(parser)


def run(args: argparse.Namespace) -> None:
    settings = options.from_arguments(args)
    if args.validation and not args.train:
        raise AbsaError("--validation goes with --train.")

    from keras_absa.data.readers import read
    from keras_absa.training.run import train
    from keras_absa.training.splits import Splits

    def read_file(path: Path) -> Corpus:
        return read(path, arguments.columns(args))

    def read_test() -> Corpus | None:
        if args.test:
            return read_file(args.test)
        return load_test(dataset, settings.extracts) if dataset else None

    dataset = None if args.train else args.dataset or "sample"
    if dataset:
        splits = Splits.named(dataset, settings.seed, settings.extracts)
    else:
        validation = args.validation and read_file(args.validation)
        splits = Splits.of(read_file(args.train), validation, settings.seed)
    logger.info(
        "{source}: {train_aspects} aspects to train on, {validation_aspects} for validation. "
        "Labels: {labels}.".format(**splits.summary, labels=", ".join(splits.labels))
    )

    output = args.output or SAVED_MODELS / settings.model
    folder = train(settings, splits, output, args.logdir, read_test, args.profile)
    report(folder, args)
    if dataset == "sample":
        logger.warning(f"\n{DEMONSTRATION}")


def report(folder: Path, args: argparse.Namespace) -> None:
    scores = Description.read(folder).scores
    if args.json:
        print(json.dumps({"model": str(folder)} | scores))
        return
    print(
        "\nValidation: accuracy {accuracy:.1%}, macro-F1 {macro_f1:.1%}".format(
            **scores["validation"]
        )
    )
    if "test" in scores:
        print(tables.headline(scores["test"]))
    print(f"\nSaved {folder}. See the curves with: tensorboard --logdir {args.logdir}")
