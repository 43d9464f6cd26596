from typing import Any

from keras import ops

from keras_absa.layers.base import ExplicitMaskLayer, Shape, Tensor, serializable


@serializable
class GraphConv(ExplicitMaskLayer):
    """A graph convolution, `relu(A · X · W / (1 + row sums of A) + b)` (EC, equations 5 and 6).

    Takes `states` `(batch, words, dim)` and `adjacency` `(batch, words, words)`. Returns
    `(batch, words, units)`. Padding needs no mask, as long as it has no edges.
    """

    def __init__(self, units: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if units < 1:
            raise ValueError(f"`units` must be at least 1. Received: units={units}")
        self.units = units

    def build(self, states_shape: Shape) -> None:
        self.kernel = self.add_weight((states_shape[-1], self.units), name="kernel")
        self.bias = self.add_weight((self.units,), initializer="zeros", name="bias")

    def call(self, states: Tensor, adjacency: Tensor) -> Tensor:
        adjacency = ops.cast(adjacency, states.dtype)
        neighbours = ops.matmul(adjacency / (1 + ops.sum(adjacency, -1, keepdims=True)), states)
        # One flat product is much faster on a CPU than one for each sentence.
        flat = ops.matmul(ops.reshape(neighbours, (-1, states.shape[-1])), self.kernel)
        return ops.reshape(ops.relu(flat + self.bias), (*ops.shape(states)[:2], self.units))

    def compute_output_shape(self, states_shape: Shape) -> Shape:
        return (*states_shape[:-1], self.units)

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"units": self.units}
