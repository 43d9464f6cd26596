from keras import ops

from keras_absa.layers.base import ExplicitMaskLayer, Tensor, serializable


@serializable
class AspectMask(ExplicitMaskLayer):
    """Marks each aspect's own words.

    Takes `aspects` `(aspects, 3)`, each `(passage, first word, stop word)`, and `word_mask`
    `(any, words)`. Returns booleans `(aspects, words)`.
    """

    def call(self, aspects: Tensor, word_mask: Tensor) -> Tensor:
        position = ops.arange(ops.shape(word_mask)[1], dtype="int32")
        return ops.logical_and(position >= aspects[:, 1:2], position < aspects[:, 2:3])
