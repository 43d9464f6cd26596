"""Makes a tokenizer from a pretrained model's folder, or again from its config."""

from pathlib import Path
from typing import Any

from keras_absa.encoders.pretrained.byte_pair import BytePair
from keras_absa.encoders.pretrained.sentence_piece import SentencePiece
from keras_absa.encoders.pretrained.tokenizer import Tokenizer
from keras_absa.encoders.pretrained.word_piece import WordPiece
from keras_absa.errors import AbsaError

__all__ = ["Tokenizer", "load_tokenizer", "rebuild_tokenizer"]

_CLASSES: dict[str, type[Tokenizer]] = {
    tokenizer_class.kind: tokenizer_class
    for tokenizer_class in (BytePair, SentencePiece, WordPiece)
}


def load_tokenizer(folder: Path) -> Tokenizer:
    """Returns the tokenizer in a folder from `locate`."""
    from keras_absa.encoders.pretrained.published import read_tokenizer

    prefix, suffix, description = read_tokenizer(folder)
    tokenizer_class: type[Tokenizer]
    match description:
        case {"model": {"type": "WordPiece"}, "pre_tokenizer": {"type": "BertPreTokenizer"}}:
            tokenizer_class = WordPiece
        case {"model": {"type": "BPE"}, "pre_tokenizer": {"type": "ByteLevel"}, "normalizer": None}:
            tokenizer_class = BytePair
        case {"model": {"type": "Unigram"}}:
            tokenizer_class = SentencePiece
        case _:
            raise AbsaError(
                f"The tokenizer in {folder} is not BERT's WordPiece, byte-level BPE or "
                "SentencePiece's unigram model. Choose another encoder."
            )
    return tokenizer_class(prefix, suffix, **tokenizer_class.settings(description))


def rebuild_tokenizer(config: dict[str, Any]) -> Tokenizer:
    """Returns the tokenizer whose `config()` this is."""
    settings = dict(config)
    return _CLASSES[settings.pop("kind")](**settings)
