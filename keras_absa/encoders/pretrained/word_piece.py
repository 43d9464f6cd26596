"""The tokenizer of BERT and DistilBERT."""

from typing import Any

import tensorflow as tf
import tensorflow_text as tf_text

from keras_absa.encoders.pretrained.normalizing import (
    Normalized,
    Step,
    list_normalizers,
    read_steps,
)
from keras_absa.encoders.pretrained.tokenizer import Tokenizer, Tokens


class WordPiece(Tokenizer):
    """`pieces` is the vocabulary in the order of its ids."""

    kind = "word_piece"

    def __init__(
        self,
        prefix: list[int],
        suffix: list[int],
        pieces: list[str],
        unknown: str,
        steps: list[Step],
    ) -> None:
        super().__init__(prefix, suffix, pieces=pieces, unknown=unknown, steps=steps)
        self._steps = steps
        self._splitter = tf_text.FastWordpieceTokenizer(pieces, unknown_token=unknown)

    @staticmethod
    def settings(description: dict[str, Any]) -> dict[str, Any]:
        ids = description["model"]["vocab"]
        pieces = {index: piece for piece, index in ids.items()}
        return {
            # A piece listed twice leaves a gap in the ids.
            "pieces": [pieces.get(index, f"[gap{index}]") for index in range(max(pieces) + 1)],
            "unknown": description["model"]["unk_token"],
            "steps": [step for each in list_normalizers(description) for step in read_steps(each)],
        }

    def _tokenize(self, texts: tf.Tensor) -> Tokens:
        normalized = Normalized(texts, self._steps)
        ids, starts, ends = self._splitter.tokenize_with_offsets(normalized.texts)
        return ids, *normalized.restore(starts, ends)
