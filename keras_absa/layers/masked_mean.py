from keras import ops

from keras_absa.layers.base import ExplicitMaskLayer, Tensor, serializable


@serializable
class MaskedMean(ExplicitMaskLayer):
    """The mean of `states` `(batch, words, dim)` where `word_mask` `(batch, words)` is true."""

    def call(self, states: Tensor, word_mask: Tensor) -> Tensor:
        weights = ops.cast(word_mask, states.dtype)
        weights /= ops.maximum(ops.sum(weights, axis=1, keepdims=True), 1)
        return ops.matmul(weights[:, None], states)[:, 0]
