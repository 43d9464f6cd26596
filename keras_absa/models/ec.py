"""EC: an ensemble of graph networks with two corrections."""

from functools import cache

import keras
from keras import layers

from keras_absa.encoders.base import Encoder
from keras_absa.layers import (
    AspectAttention,
    CorrectionAdd,
    DependencyGraph,
    GraphConv,
    MaskedMean,
    PositionWeight,
    WeightedSum,
)
from keras_absa.layers.base import Tensor
from keras_absa.models.inputs import Inputs


def ec(
    encoders: list[Encoder],
    classes: int,
    *,
    graph_layers: int,
    layer_correction: bool,
    output_correction: bool,
    weight_sharing: bool,
    hidden_dim: int,
    dropout: float,
    attention_scale: float,
) -> keras.Model:
    """One branch an encoder. `layer_correction` and `output_correction` are corrections 1 and 2."""
    inputs = Inputs()
    adjacency = inputs.per_aspect(DependencyGraph()(inputs.heads, inputs.word_mask))
    masks = inputs.aspect_mask, inputs.context_mask  # (aspects, words)

    @cache
    def graph_conv(name: str) -> GraphConv:
        return GraphConv(hidden_dim, name=name)

    outputs: dict[str, Tensor] = {}
    verdicts = {}
    for encoder in encoders:
        branch = encoder.name
        states = inputs.per_aspect(_read(inputs, encoder, hidden_dim, dropout))  # H

        features = states  # (aspects, words, hidden_dim)
        for depth in range(1, graph_layers + 1):
            layer = graph_conv(f"graph_{depth}" if weight_sharing else f"{branch}_graph_{depth}")
            convolved = layer(PositionWeight()(features, *masks), adjacency)
            if layer_correction:
                convolved = CorrectionAdd(name=f"{branch}_correction_{depth}")(convolved, features)
            features = convolved

        summary, attention = AspectAttention(attention_scale)(states, features, *masks)
        if output_correction:
            summary = layers.Concatenate()([summary, MaskedMean()(states, inputs.context_mask)])
        head = layers.Dense(classes, name=f"{branch}_sentiment")
        verdicts[branch] = head(layers.Dropout(dropout)(summary))  # (aspects, classes)
        outputs |= {f"logits_{branch}": verdicts[branch], f"attention_{branch}": attention}

    return inputs.model(outputs | {"logits": WeightedSum(name="ensemble")(verdicts)}, "ec")


def _read(inputs: Inputs, encoder: Encoder, hidden_dim: int, dropout: float) -> Tensor:
    """One vector of `hidden_dim` numbers a word, computed once a passage."""
    states = inputs.encode(encoder)
    if not encoder.contextual:
        lstm = layers.LSTM(-(-hidden_dim // 2), return_sequences=True)
        states = layers.Bidirectional(lstm, name=f"{encoder.name}_lstm")(
            layers.Dropout(dropout)(states), mask=inputs.word_mask
        )
    if states.shape[-1] != hidden_dim:  # Shared graph weights need one width.
        states = layers.Dense(hidden_dim, name=f"{encoder.name}_projection")(states)
    return states
