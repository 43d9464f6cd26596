"""Argument types and groups that several commands share."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

COLUMNS = ("text", "aspect", "label", "start", "end")


def existing_file(value: str) -> Path:
    if not Path(value).is_file():
        raise argparse.ArgumentTypeError(f"no such file: {value}")
    return Path(value)


def number(kind: type, low: float, high: float = math.inf) -> Callable[[str], Any]:
    """A number from `low` to `high`."""
    limits = f"from {low} to {high}" if high < math.inf else f"of at least {low}"

    def parse(value: str) -> Any:
        try:
            if low <= (parsed := kind(value)) <= high and math.isfinite(parsed):
                return parsed
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"expected {noun} {limits}, received {value}")

    return parse


def add_model(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--model",
        default="reviews",
        help="a version folder, its parent, or a name under saved_models/ (default: reviews)",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_columns(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("columns, for a table with unusual headers")
    for column in COLUMNS:
        group.add_argument(f"--{column}-column", metavar="NAME")


def columns(args: argparse.Namespace) -> dict[str, str]:
    return {column: name for column in COLUMNS if (name := getattr(args, f"{column}_column"))}


def add_aspects(parser: argparse.ArgumentParser, required: bool = False) -> None:
    parser.add_argument(
        "--aspect",
        action="append",
        dest="aspects",
        metavar="TERM",
        required=required,
        help="an aspect to judge; repeat it for several",
    )
