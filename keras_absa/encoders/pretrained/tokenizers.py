"""Makes a tokenizer from a pretrained model's folder, or again from its config."""

import json
from pathlib import Path
from typing import Any

from keras_absa.encoders.pretrained.byte_pair import BytePair
from keras_absa.encoders.pretrained.tokenizer import Tokenizer
from keras_absa.encoders.pretrained.word_piece import WordPiece

__all__ = ["Tokenizer", "load_tokenizer", "rebuild_tokenizer"]

# By the name of the algorithm in a `tokenizer.json`.
_CLASSES: dict[str, Any] = {"WordPiece": WordPiece, "BPE": BytePair}


def load_tokenizer(folder: Path) -> Tokenizer:
    """Returns the tokenizer in a folder from `locate`."""
    # This takes seconds to import, which a trained model does not need to spend.
    from transformers import AutoTokenizer

    reference = AutoTokenizer.from_pretrained(folder).backend_tokenizer
    reference.no_padding()
    description = json.loads(reference.to_str())
    example = reference.encode("a")
    is_special = example.special_tokens_mask
    prefix = example.ids[: is_special.index(0)]
    suffix = example.ids[len(prefix) + is_special.count(0) :]
    tokenizer_class = _CLASSES[description["model"]["type"]]
    return tokenizer_class(prefix, suffix, **tokenizer_class.settings(description))


def rebuild_tokenizer(config: dict[str, Any]) -> Tokenizer:
    """Returns the tokenizer whose `config()` this is."""
    settings = dict(config)
    by_kind = {tokenizer_class.kind: tokenizer_class for tokenizer_class in _CLASSES.values()}
    return by_kind[settings.pop("kind")](**settings)
