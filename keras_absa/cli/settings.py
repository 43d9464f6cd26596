"""Turns the options of `train` into `Settings`."""

import argparse
from dataclasses import replace
from typing import Any

from keras_absa.cli.arguments import number
from keras_absa.errors import AbsaError
from keras_absa.models.catalogue import PRESETS
from keras_absa.settings import VECTORS, Settings

COUNT, RATE = number(int, 1), number(float, 1e-9, 1)

# The keywords of the model functions: a type for a value, or None for a switch that turns it off.
OPTIONS: dict[str, tuple[Any, str]] = {
    "hidden_dim": (COUNT, "width of the hidden states"),
    "dropout": (number(float, 0, 0.95), "dropout rate"),
    "levels": (number(int, 1, 2), "levels of bidirectional GRUs"),
    "position": (None, "leave out the position vectors"),
    "interaction": (None, "leave out the interactive attention"),
    "graph_layers": (number(int, 1, 10), "graph convolutions, 1 to 10"),
    "layer_correction": (None, "leave out correction 1, around each graph layer"),
    "output_correction": (None, "leave out correction 2, the mean of the word states"),
    "weight_sharing": (None, "give each branch its own graph weights"),
    "attention_scale": (number(float, 0), "factor on the attention scores"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("what the model is built from").add_argument
    add("--preset", choices=("default", "paper"), default="default")
    add(
        "--vectors", help="glove.840B, glove.6B, a GloVe or word2vec text file, or a spaCy pipeline"
    )
    add(
        "--encoders",
        nargs="+",
        metavar="NAME",
        help=f"Hugging Face names, local folders, or `{VECTORS}`; in ec, one branch each",
    )
    add("--parser", help="the spaCy pipeline for dependency trees")
    add("--reuse-encoders", metavar="MODEL", help="take the fine-tuned encoders of an earlier run")

    add = parser.add_argument_group("training").add_argument
    add("--epochs", type=COUNT)
    add("--encoder-epochs", type=COUNT, help="epochs of the first stage, for each transformer")
    add("--batch-size", type=COUNT, help="in aspects")
    add("--learning-rate", type=RATE)
    add("--encoder-rate", type=RATE, help="the learning rate of a transformer's top layer")
    add("--precision", choices=("auto", "float32", "bfloat16", "float16"))
    add("--seed", type=number(int, 0, 2**31 - 1), help="default: 1")

    add = parser.add_argument_group("architecture and ablations").add_argument
    for name, (kind, text) in OPTIONS.items():
        models = ", ".join(
            m for m, presets in PRESETS.items() if name in presets["default"].options
        )
        how = {"type": kind, "metavar": "N"} if kind else {"action": "store_const", "const": False}
        add(_flag(name), dest=name, help=f"{text} ({models})", **how)


def from_arguments(args: argparse.Namespace) -> Settings:
    if args.preset not in PRESETS[args.model]:
        raise AbsaError(f"{args.model} has no `{args.preset}` preset.")
    preset = PRESETS[args.model][args.preset]

    def given(*names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(args, name)) is not None}

    applies = dict.fromkeys(preset.options, True) | {
        "parser": bool(preset.parser),
        "vectors": VECTORS in (args.encoders or preset.encoders),
        "encoder_epochs": bool(preset.encoder_stage),
        "reuse_encoders": bool(preset.encoder_stage),
        "encoder_rate": bool(preset.encoder_stage or preset.stage.encoder_rate),
    }
    for name in given(*OPTIONS, *applies):
        if not applies.get(name):
            raise AbsaError(f"{_flag(name)} does not apply to this {args.model} model.")
    encoders = tuple(
        name for entry in args.encoders or preset.encoders for name in entry.split(",")
    )
    if len(encoders) > 1 and len(preset.encoders) == 1:
        raise AbsaError(f"{args.model} takes one encoder. Received: {', '.join(encoders)}.")

    stage = replace(preset.stage, **given("epochs", "batch_size", "learning_rate"))
    first = preset.encoder_stage
    if first:
        # A short trial run should not spend most of its time on the first stage.
        epochs = args.encoder_epochs or min(first.epochs, args.epochs or first.epochs)
        first = replace(first, epochs=epochs, **given("encoder_rate"))
    else:
        stage = replace(stage, **given("encoder_rate"))
    return replace(
        preset,
        encoders=encoders,
        stage=stage,
        encoder_stage=first,
        options=preset.options | given(*OPTIONS),
        **given("vectors", "parser", "reuse_encoders", "precision", "seed"),
    )


def _flag(name: str) -> str:
    is_switch = name in OPTIONS and OPTIONS[name][0] is None
    return f"--{'no-' * is_switch}{name.replace('_', '-')}"
