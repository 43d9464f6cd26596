from keras import ops

from keras_absa.layers.aspect_distance import signed_distance
from keras_absa.layers.base import ExplicitMaskLayer, Tensor, serializable


@serializable
class PositionWeight(ExplicitMaskLayer):
    """Fades words with their distance from the aspect (EC, equations 7 and 8).

    With `n` words and the aspect at `k+1 … k+m`, word `p` is scaled by `1 - (k+1-p)/n` on the
    left, by 0 inside the aspect, and by `1 - (p-(k+m+1))/n` on the right.

    Takes `states` `(batch, words, dim)`, and `aspect_mask` and `word_mask` `(batch, words)`.
    Returns the scaled states, which are 0 on padding.
    """

    def call(self, states: Tensor, aspect_mask: Tensor, word_mask: Tensor) -> Tensor:
        distance = ops.cast(signed_distance(aspect_mask), "float32")
        steps = ops.where(distance > 0, distance - 1, -distance)
        real = ops.cast(word_mask, "float32")
        count = ops.maximum(ops.sum(real, axis=1, keepdims=True), 1)
        weights = ops.where(aspect_mask, 0.0, 1 - steps / count) * real
        return states * ops.cast(weights, states.dtype)[..., None]
