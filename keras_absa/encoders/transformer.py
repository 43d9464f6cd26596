"""A pretrained transformer, with its subwords averaged into words."""

import json
from pathlib import Path
from typing import Any, Self

import keras
import tensorflow as tf
from keras import ops

from keras_absa.encoders.base import Encoder
from keras_absa.encoders.pretrained.backbones import (
    backbone_config,
    load_backbone,
    rebuild_backbone,
)
from keras_absa.encoders.pretrained.tokenizers import load_tokenizer, rebuild_tokenizer
from keras_absa.layers.base import Tensor, serializable
from keras_absa.text.features import Features
from keras_absa.text.passages import MAX_WORDS

MAX_WORD_LENGTH = 40
# Each layer learns at this share of the rate of the one above, which keeps general features.
LAYER_DECAY = 0.9


@serializable
class Transformer(Encoder):
    """`tokenizer` is its configuration as JSON, since Keras is slow to serialise a vocabulary."""

    contextual = True

    def __init__(self, backbone: keras.Layer, tokenizer: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.backbone = backbone
        self.hidden_dim = backbone.hidden_dim
        self.tokenizer_json = tokenizer
        with tf.init_scope():
            self.tokenizer = rebuild_tokenizer(json.loads(tokenizer))
        for layer in backbone.embeddings:
            layer.trainable = False  # Updating the whole table costs much and gains little.
        self.built = True

    @classmethod
    def from_folder(cls, folder: Path, name: str) -> Self:
        return cls(load_backbone(folder), json.dumps(load_tokenizer(folder).config()), name=name)

    def features(self, words: tf.RaggedTensor, gaps: tf.RaggedTensor) -> Features:
        row = words.value_rowids()
        word = tf.strings.substr(words.values, 0, MAX_WORD_LENGTH, unit="UTF8_CHAR")
        inner = tf.range(tf.size(row, row.dtype)) > tf.gather(words.row_splits, row)
        spaced = tf.where(inner & (gaps.values != ""), " ", "") + word
        texts = tf.strings.unsorted_segment_join(spaced, row, words.nrows())
        ids, starts, ends = self.tokenizer(texts)

        # Offsets count bytes through all the passages, laid end to end.
        word_end = tf.cumsum(tf.strings.length(spaced))
        word_start = word_end - tf.strings.length(word)
        token_row = ids.value_rowids()
        origin = tf.gather(tf.cumsum(tf.strings.length(texts), exclusive=True), token_row)
        token_start, token_end = starts.values + origin, ends.values + origin

        # A passage over the limit gives up the tails of its longest words, never a whole word.
        prefix, suffix = self.tokenizer.prefix, self.tokenizer.suffix
        room = self.backbone.max_tokens - len(prefix) - len(suffix)
        owner = tf.searchsorted(word_end, token_end)
        rank = tf.range(tf.size(owner)) - tf.searchsorted(owner, owner)
        kept = (tf.gather(ids.row_lengths(), token_row) <= room) | (rank < room // MAX_WORDS)
        ids = tf.RaggedTensor.from_value_rowids(
            ids.values[kept], token_row[kept], ids.nrows(), validate=False
        )

        first = tf.searchsorted(token_end[kept], word_start, side="right")
        stop = tf.searchsorted(token_start[kept], word_end)
        offset = len(prefix) - tf.cast(tf.gather(ids.row_splits, row), tf.int32)
        before, after = (
            tf.tile(tf.constant([special], tf.int32), [tf.size(texts), 1])
            for special in (prefix, suffix)
        )
        ids = tf.concat([before, ids, after], axis=1)
        return {
            f"{self.name}_token_ids": ids,
            f"{self.name}_padding_mask": ids.with_values(tf.ones_like(ids.values, tf.bool)),
            f"{self.name}_word_tokens": words.with_values(
                tf.stack([first, stop], 1) + offset[:, None]
            ),
        }

    def placeholders(self) -> list[Tensor]:
        return [
            keras.Input((None,), dtype="int32", name=f"{self.name}_token_ids"),
            keras.Input((None,), dtype="bool", name=f"{self.name}_padding_mask"),
            keras.Input((None, 2), dtype="int32", name=f"{self.name}_word_tokens"),
        ]

    def lookup_tables(self) -> list[object]:
        return [self.tokenizer]

    def freeze_bottom(self, share: float) -> None:
        blocks = self.backbone.blocks
        for block in blocks[: int(share * len(blocks))]:
            block.trainable = False

    def rate_shares(self) -> list[tuple[keras.Variable, float]]:
        return [
            (weight, LAYER_DECAY**depth)
            for depth, block in enumerate(reversed(self.backbone.blocks))
            for weight in block.trainable_weights
        ]

    def call(
        self, token_ids: Tensor, padding_mask: Tensor, word_tokens: Tensor, training: bool = False
    ) -> Tensor:
        states = self.backbone(token_ids, padding_mask, training=training)
        position = ops.arange(ops.shape(token_ids)[1], dtype="int32")
        inside = (position >= word_tokens[..., :1]) & (position < word_tokens[..., 1:])
        weights = ops.cast(inside, states.dtype)  # (passages, words, tokens)
        return ops.matmul(weights / ops.maximum(ops.sum(weights, -1, keepdims=True), 1), states)

    def compute_output_spec(self, *inputs: Tensor, **kwargs: Any) -> Tensor:
        return keras.KerasTensor((None, None, self.hidden_dim), self.compute_dtype)

    def get_config(self) -> dict[str, Any]:
        config = {"backbone": json.dumps(backbone_config(self.backbone))}
        return super().get_config() | config | {"tokenizer": self.tokenizer_json}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Self:
        return cls(**config | {"backbone": rebuild_backbone(json.loads(config["backbone"]))})
