from keras import ops

from keras_absa.layers.base import ExplicitMaskLayer, Shape, Tensor, attend, serializable


@serializable
class InteractiveAttention(ExplicitMaskLayer):
    """MI-biGRU's attention: a state `h` scores `tanh(h · W · q + b)` against a summary `q`.

    Takes `states` `(batch, words, dim)`, `query` `(batch, query_dim)` and `word_mask`
    `(batch, words)`. Returns the weighted sum `(batch, dim)` and the weights `(batch, words)`,
    which are 0 on padding.
    """

    def build(self, states_shape: Shape, query_shape: Shape) -> None:
        self.kernel = self.add_weight((states_shape[-1], query_shape[-1]), name="kernel")
        self.bias = self.add_weight((), initializer="zeros", name="bias")

    def call(self, states: Tensor, query: Tensor, word_mask: Tensor) -> tuple[Tensor, Tensor]:
        key = ops.matmul(query, ops.transpose(self.kernel))
        scores = ops.tanh(ops.matmul(states, key[..., None])[..., 0] + self.bias)
        return attend(scores, states, word_mask)
