"""Tiny random models of every supported family, as `transformers` saves them."""

from pathlib import Path

FAMILIES = ["bert", "distilbert", "roberta", "xlm-roberta", "xlnet"]


def tiny_model(family: str) -> Path:
    """Returns the folder of a model with 2 layers and 512 positions. Do not write to it.

    Its vocabulary spells any English text. The widths are 16, 20, 24, 28 and 32, in the order
    of `FAMILIES`.
    """
    assert family in FAMILIES, family
    return Path(__file__).parent / "encoders" / "pretrained" / "tiny" / family
