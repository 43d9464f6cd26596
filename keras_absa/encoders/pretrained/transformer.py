"""The one transformer that runs every supported family."""

from dataclasses import asdict, dataclass
from typing import Any

import keras
import tensorflow as tf

from keras_absa.encoders.pretrained.attention import Attention, RelativeAttention
from keras_absa.encoders.pretrained.packing import Packing, Routes
from keras_absa.encoders.pretrained.sublayers import ByteDropout, Norm, Projection, gelu


@dataclass(frozen=True)
class Architecture:
    vocabulary_size: int
    num_layers: int
    num_heads: int
    hidden_dim: int
    intermediate_dim: int
    max_tokens: int
    epsilon: float
    dropout: float
    relative_positions: bool  # XLNet's, in place of BERT's table of positions


class Embeddings(keras.Layer):
    """Token ids and positions, both [rows], to [rows, hidden_dim]."""

    def __init__(self, architecture: Architecture, **kwargs: Any):
        super().__init__(**kwargs)
        self.hidden_dim = architecture.hidden_dim
        self.relative_positions = architecture.relative_positions
        self.tokens = self._add_table("tokens", architecture.vocabulary_size)
        if not self.relative_positions:
            self.positions = self._add_table("positions", architecture.max_tokens)
            self.norm = Norm(self.hidden_dim, architecture.epsilon, name="norm")
        self.dropout = ByteDropout(architecture.dropout, name="dropout")
        self.built = True

    def _add_table(self, name: str, size: int) -> keras.Variable:
        # Autocasting would convert the whole table at every call.
        return self.add_weight((size, self.hidden_dim), "zeros", autocast=False, name=name)

    def call(self, token_ids: tf.Tensor, positions: tf.Tensor, training: bool = False) -> tf.Tensor:
        hidden = tf.gather(self.tokens.value, token_ids)
        if not self.relative_positions:
            placed = hidden + tf.gather(self.positions.value, positions)
            hidden = self.norm(placed, training=training)
        return self.dropout(hidden, training=training)


class Block(keras.Layer):
    """Attention, then a feed-forward network, each added to its input and normalised."""

    def __init__(self, architecture: Architecture, **kwargs: Any):
        super().__init__(autocast=False, **kwargs)
        hidden_dim, intermediate_dim = architecture.hidden_dim, architecture.intermediate_dim
        attention = RelativeAttention if architecture.relative_positions else Attention
        self.attention = attention(hidden_dim, architecture.num_heads, name="attention")
        self.attention_norm = Norm(hidden_dim, architecture.epsilon, name="attention_norm")
        self.expand = Projection(hidden_dim, intermediate_dim, name="expand")
        self.contract = Projection(intermediate_dim, hidden_dim, name="contract")
        self.output_norm = Norm(hidden_dim, architecture.epsilon, name="output_norm")
        self.dropout = ByteDropout(architecture.dropout, name="dropout")
        self.built = True

    def call(self, hidden: tf.Tensor, routes: Routes, training: bool = False) -> tf.Tensor:
        attended = self.dropout(self.attention(hidden, routes), training=training)
        hidden = self.attention_norm(hidden + attended, training=training)
        expanded = gelu(self.expand(hidden), training)
        contracted = self.dropout(self.contract(expanded), training=training)
        return self.output_norm(hidden + contracted, training=training)


@keras.saving.register_keras_serializable(package="keras_absa", name="TransformerBackbone")
class Transformer(keras.Layer):
    """A pretrained encoder. It is built on creation, and its weights must then be loaded.

    Takes `token_ids` (int32) and `padding_mask` (bool), both [batch, tokens] and padded on the
    right, with at most `max_tokens` real tokens in a row. Returns [batch, tokens, hidden_dim],
    with zeros for padding.
    """

    def __init__(self, architecture: dict[str, Any], **kwargs: Any):
        super().__init__(**kwargs)
        self.architecture = Architecture(**architecture)
        self.hidden_dim = self.architecture.hidden_dim
        self.max_tokens = self.architecture.max_tokens
        # The number of packed rows depends on the data, so XLA would compile at every step.
        self.supports_jit = False
        self.embeddings = [Embeddings(self.architecture, name="embeddings")]
        self.blocks = [
            Block(self.architecture, name=f"block_{index}")
            for index in range(self.architecture.num_layers)
        ]
        # The inner layers follow this one, whose policy alone is saved.
        for layer in self._flatten_layers():
            layer.dtype_policy = self.dtype_policy
        self.built = True

    def call(
        self, token_ids: tf.Tensor, padding_mask: tf.Tensor, training: bool = False
    ) -> tf.Tensor:
        packing = Packing(padding_mask)
        routes = packing.routes(self.architecture.num_heads)
        hidden = self.embeddings[0](packing.pack(token_ids), packing.positions, training=training)
        for block in self.blocks:
            hidden = block(hidden, routes, training=training)  # [rows, hidden_dim]
        return packing.unpack(hidden)

    def compute_output_spec(
        self, token_ids: keras.KerasTensor, padding_mask: keras.KerasTensor, training: bool = False
    ) -> keras.KerasTensor:
        return keras.KerasTensor((*token_ids.shape, self.hidden_dim), self.compute_dtype)

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "architecture": asdict(self.architecture)}
