from typing import Any

from keras import ops

from keras_absa.layers.base import ExplicitMaskLayer, Tensor, serializable


def signed_distance(aspect_mask: Tensor) -> Tensor:
    """Words from the aspect: negative to its left, 0 inside, positive to its right."""
    inside = ops.cast(aspect_mask, "int32")
    first = ops.argmax(inside, axis=1)[:, None]
    last = first + ops.sum(inside, axis=1, keepdims=True) - 1
    position = ops.arange(ops.shape(inside)[1], dtype="int32")
    return ops.minimum(position - first, 0) + ops.maximum(position - last, 0)


@serializable
class AspectDistance(ExplicitMaskLayer):
    """Each word's distance to the nearest aspect word, at most `limit`.

    Takes `aspect_mask` `(batch, words)` and returns integers of the same shape.
    """

    def __init__(self, limit: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.limit = limit

    def call(self, aspect_mask: Tensor) -> Tensor:
        return ops.minimum(ops.abs(signed_distance(aspect_mask)), self.limit)

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"limit": self.limit}
