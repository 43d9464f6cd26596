"""The tokenizer of BERT and DistilBERT."""

from typing import Any

import tensorflow as tf
import tensorflow_text as tf_text

from keras_absa.encoders.pretrained.tokenizer import Tokenizer, Tokens


class WordPiece(Tokenizer):
    kind = "word_piece"

    def __init__(
        self, prefix: list[int], suffix: list[int], pieces: list[str], unknown: str, lowercase: bool
    ) -> None:
        super().__init__(prefix, suffix, pieces=pieces, unknown=unknown, lowercase=lowercase)
        self._normalizer = tf_text.FastBertNormalizer(lower_case_nfd_strip_accents=lowercase)
        self._splitter = tf_text.FastWordpieceTokenizer(pieces, unknown_token=unknown)

    @staticmethod
    def settings(description: dict[str, Any]) -> dict[str, Any]:
        """Reads the constructor's arguments from the contents of a `tokenizer.json`."""
        vocabulary = description["model"]["vocab"]
        return {
            "pieces": sorted(vocabulary, key=vocabulary.get),
            "unknown": description["model"]["unk_token"],
            "lowercase": description["normalizer"]["lowercase"],
        }

    def _tokenize(self, texts: tf.Tensor) -> Tokens:
        normalized, origins = self._normalizer.normalize_with_offsets(texts)
        ids, starts, ends = self._splitter.tokenize_with_offsets(normalized)
        first = tf.gather(origins.row_starts(), ids.value_rowids())
        return (
            ids,
            ids.with_values(tf.gather(origins.values, first + starts.values)),
            ids.with_values(tf.gather(origins.values, first + ends.values)),
        )
