from keras import ops

from keras_absa.layers.base import ExplicitMaskLayer, Tensor, serializable


@serializable
class DependencyGraph(ExplicitMaskLayer):
    """The adjacency matrix of a dependency tree: symmetric, with self-loops.

    Takes `heads` `(batch, words)`, each word's head or an index out of range, and `word_mask`.
    Returns `(batch, words, words)`, in which padding has no edges.
    """

    def call(self, heads: Tensor, word_mask: Tensor) -> Tensor:
        position = ops.arange(ops.shape(heads)[1], dtype=heads.dtype)
        arcs = ops.equal(heads[:, :, None], position)
        edges = arcs | ops.swapaxes(arcs, 1, 2) | ops.equal(position[:, None], position)
        return ops.cast(edges & word_mask[:, :, None] & word_mask[:, None, :], self.compute_dtype)
