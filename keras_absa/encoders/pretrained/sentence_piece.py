"""The tokenizer of XLM-R and XLNet."""

import base64
from typing import Any

import tensorflow as tf
import tensorflow_text as tf_text
from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

from keras_absa.encoders.pretrained.normalizing import (
    Normalized,
    Step,
    list_normalizers,
    read_steps,
)
from keras_absa.encoders.pretrained.tokenizer import Tokenizer, Tokens


class SentencePiece(Tokenizer):
    """`model` is a SentencePiece model in base 64. The `steps` run before its own normalising."""

    kind = "sentence_piece"

    def __init__(self, prefix: list[int], suffix: list[int], model: str, steps: list[Step]) -> None:
        super().__init__(prefix, suffix, model=model, steps=steps)
        self._steps = steps
        self._splitter = tf_text.SentencepieceTokenizer(base64.b64decode(model))

    @staticmethod
    def settings(description: dict[str, Any]) -> dict[str, Any]:
        # A new model, because the publisher's own file numbers XLM-R's pieces differently.
        model = ModelProto()
        kinds = ModelProto.SentencePiece
        special = {token["id"]: kinds.CONTROL for token in description["added_tokens"]}
        special[description["model"]["unk_id"]] = kinds.UNKNOWN
        for index, (piece, score) in enumerate(description["model"]["vocab"]):
            model.pieces.add(piece=piece, score=score, type=special.get(index, kinds.NORMAL))
        steps = []
        for normalizer in list_normalizers(description):
            if normalizer["type"] == "Precompiled":
                rules = base64.b64decode(normalizer["precompiled_charsmap"])
                model.normalizer_spec.precompiled_charsmap = rules
            else:
                steps += read_steps(normalizer)
        return {"model": base64.b64encode(model.SerializeToString()).decode(), "steps": steps}

    def _tokenize(self, texts: tf.Tensor) -> Tokens:
        normalized = Normalized(texts, self._steps)
        ids, starts, ends = self._splitter.tokenize_with_offsets(normalized.texts)
        return ids, *normalized.restore(starts, ends)
