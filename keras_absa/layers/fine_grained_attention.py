from keras import ops

from keras_absa.layers.base import ExplicitMaskLayer, Shape, Tensor, attend, serializable


@serializable
class FineGrainedAttention(ExplicitMaskLayer):
    """MGAN's attention over pairs: a word `h` and an aspect word `t` score `w · [h; t; h * t]`.

    Takes `states` `(batch, words, dim)`, `targets` `(batch, longest, dim)`, and their masks.
    Returns the sum of `states` weighted by each word's best score `(batch, dim)`, those weights
    `(batch, words)`, and each word's own weighted sum of `targets` `(batch, words, dim)`.
    """

    def build(self, states_shape: Shape) -> None:
        self.kernel = self.add_weight((3, states_shape[-1]), name="kernel")

    def call(
        self, states: Tensor, targets: Tensor, word_mask: Tensor, target_mask: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        of_word, of_target, of_both = ops.unstack(self.kernel.value)
        scores = ops.matmul(states, ops.swapaxes(of_word + targets * of_both, 1, 2))
        scores += ops.sum(targets * of_target, axis=-1)[:, None]  # (batch, words, longest)
        scores = ops.where(target_mask[:, None], ops.cast(scores, "float32"), -1e9)
        summary, weights = attend(ops.max(scores, axis=-1), states, word_mask)
        return summary, weights, ops.matmul(ops.cast(ops.softmax(scores), states.dtype), targets)
