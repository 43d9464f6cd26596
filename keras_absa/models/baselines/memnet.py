"""MemNet: the aspect's vector attends over the context's word vectors, hop after hop."""

import keras
from keras import layers

from keras_absa.encoders.base import Encoder
from keras_absa.layers import AdditiveAttention, PositionWeight
from keras_absa.models.baselines.parts import classify, mean_aspect, read


def memnet(
    encoders: list[Encoder], classes: int, *, hops: int, hidden_dim: int, dropout: float
) -> keras.Model:
    """The hops share their weights. `hidden_dim` is the width of the attention's scorer."""
    inputs, words = read(encoders, dropout)
    memory = PositionWeight()(inputs.per_aspect(words), inputs.aspect_mask, inputs.context_mask)
    query = mean_aspect(inputs, words)  # (aspects, 300)

    attend = AdditiveAttention(hidden_dim, name="attention")
    # A random start, applied at every hop, would bury what is recalled in noise.
    carry = layers.Dense(words.shape[-1], kernel_initializer="zeros", name="carry")
    outputs = {}
    for hop in range(1, hops + 1):
        recalled, outputs[f"attention_hop_{hop}"] = attend(memory, query, inputs.context_mask)
        query = layers.Add()([recalled, carry(query)])
    return inputs.model(outputs | {"logits": classify([query], classes, dropout)}, "memnet")
