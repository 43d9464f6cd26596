"""The plain head under which a transformer is fine-tuned before it joins a larger model."""

import keras
from keras import layers

from keras_absa.encoders.base import Encoder
from keras_absa.layers import AspectWords, MaskedMean
from keras_absa.models.inputs import Inputs


def plain_head(encoder: Encoder, classes: int) -> keras.Model:
    """One dense layer on the mean of the aspect's word vectors."""
    inputs = Inputs()
    aspect = MaskedMean()(*AspectWords()(inputs.encode(encoder), inputs.aspects))
    logits = layers.Dense(classes, name="sentiment")(layers.Dropout(0.1)(aspect))
    return inputs.model({"logits": logits}, "plain_head")
