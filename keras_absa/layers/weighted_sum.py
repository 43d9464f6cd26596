import keras

from keras_absa.layers.base import ExplicitMaskLayer, Shape, Tensor, serializable


@serializable
class WeightedSum(ExplicitMaskLayer):
    """EC's ensemble: adds named tensors of one shape, each times a trained scalar.

    Takes a dictionary of tensors. The scalars start out equal and bear the tensors' names.
    """

    def build(self, shapes: dict[str, Shape]) -> None:
        equal = keras.initializers.Constant(1 / len(shapes))
        self.scales = [self.add_weight((), initializer=equal, name=name) for name in sorted(shapes)]

    def call(self, values: dict[str, Tensor]) -> Tensor:
        return sum(scale * values[scale.name] for scale in self.scales)
