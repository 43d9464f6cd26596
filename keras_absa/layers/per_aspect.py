from keras import ops

from keras_absa.layers.base import ExplicitMaskLayer, Tensor, serializable


@serializable
class PerAspect(ExplicitMaskLayer):
    """Hands each aspect its passage's row, so that a passage is encoded only once.

    Takes `values` `(passages, ...)` and `aspects` `(aspects, 3)`, each aspect being
    `(passage, first word, stop word)`. Returns `(aspects, ...)`.
    """

    def call(self, values: Tensor, aspects: Tensor) -> Tensor:
        return ops.take(values, aspects[:, 0], axis=0)
