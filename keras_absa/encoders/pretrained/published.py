"""Reads a model's config and tokenizer as `transformers` understands them, defaults included.

Import it late: `transformers` takes seconds to import, and a trained model has no need of it.
"""

import json
import os
from pathlib import Path
from typing import Any

from keras_absa.encoders.pretrained.hub import read_family
from keras_absa.errors import AbsaError

# Otherwise the import says that models are unavailable without PyTorch, which is untrue here.
os.environ.setdefault("TRANSFORMERS_NO_ADVISORY_WARNINGS", "1")

from transformers import AutoConfig, AutoTokenizer


def read_config(folder: Path) -> Any:
    read_family(folder)
    return AutoConfig.from_pretrained(folder, trust_remote_code=False)


def read_tokenizer(folder: Path) -> tuple[list[int], list[int], dict[str, Any]]:
    """Returns the special ids before and after a text, and the contents of a `tokenizer.json`."""
    try:
        tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False).backend_tokenizer
    except Exception as error:  # Its Rust core raises plain `Exception`.
        raise AbsaError(
            f"Cannot read the tokenizer in {folder} ({type(error).__name__}). "
            "Download or save the model again."
        ) from error
    tokenizer.no_padding()
    example = tokenizer.encode("a")
    is_special = example.special_tokens_mask
    prefix = example.ids[: is_special.index(0)]
    suffix = example.ids[len(prefix) + is_special.count(0) :]
    return prefix, suffix, json.loads(tokenizer.to_str())
