from typing import Any

from keras import ops

from keras_absa.layers.base import ExplicitMaskLayer, Tensor, attend, serializable


@serializable
class AspectAttention(ExplicitMaskLayer):
    """EC's attention: word `t` scores the sum over aspect words `i` of `states[t] · features[i]`.

    Takes `states` and `features` `(batch, words, dim)`, and `aspect_mask` and `word_mask`
    `(batch, words)`. Returns the weighted sum of `states` `(batch, dim)` and the weights
    `(batch, words)`. Scores are multiplied by `scale`, since wide vectors saturate a softmax.
    """

    def __init__(self, scale: float = 1.0, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.scale = scale

    def call(
        self, states: Tensor, features: Tensor, aspect_mask: Tensor, word_mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        query = ops.matmul(ops.cast(aspect_mask, features.dtype)[:, None], features) * self.scale
        return attend(ops.matmul(states, ops.swapaxes(query, 1, 2))[..., 0], states, word_mask)

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"scale": self.scale}
