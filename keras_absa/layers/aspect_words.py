import keras
from keras import ops

from keras_absa.layers.base import ExplicitMaskLayer, Tensor, serializable


@serializable
class AspectWords(ExplicitMaskLayer):
    """Cuts each aspect's words out of its passage.

    Takes `states` `(passages, words, dim)` and `aspects` `(aspects, 3)`. Returns the states
    `(aspects, longest, dim)`, padded on the right, and their mask `(aspects, longest)`.
    """

    def call(self, states: Tensor, aspects: Tensor) -> tuple[Tensor, Tensor]:
        passage, first, stop = aspects[:, 0:1], aspects[:, 1:2], aspects[:, 2:3]
        position = first + ops.arange(ops.max(stop - first, initial=1), dtype="int32")
        index = passage * ops.shape(states)[1] + ops.minimum(position, stop - 1)
        return ops.take(ops.reshape(states, (-1, states.shape[-1])), index, axis=0), position < stop

    def compute_output_spec(self, states: Tensor, aspects: Tensor) -> tuple[Tensor, Tensor]:
        return (
            keras.KerasTensor((None, None, states.shape[-1]), self.compute_dtype),
            keras.KerasTensor((None, None), "bool"),
        )
