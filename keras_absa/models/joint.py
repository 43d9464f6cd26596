"""The joint model: one encoder pass that both finds aspects and judges any span."""

import keras
from keras import layers

from keras_absa.encoders.base import Encoder
from keras_absa.layers import AspectWords, MaskedMean
from keras_absa.models.inputs import Inputs


def joint(encoders: list[Encoder], classes: int, *, dropout: float) -> keras.Model:
    """Every word gets a tag and a verdict, so a span that is found needs no second pass."""
    inputs = Inputs()
    [encoder] = encoders
    states = layers.Dropout(dropout)(inputs.encode(encoder))  # (passages, words, hidden_dim)
    word_tags = layers.Dense(3, name="tags")(states)
    word_logits = layers.Dense(classes, name="sentiment")(states)
    logits = MaskedMean()(*AspectWords()(word_logits, inputs.aspects))  # (aspects, classes)
    outputs = {"logits": logits, "word_tags": word_tags, "word_logits": word_logits}
    return inputs.model(outputs, "joint")
