from typing import Any

import keras

from keras_absa.layers.base import ExplicitMaskLayer, Shape, Tensor, serializable


@serializable
class CorrectionAdd(ExplicitMaskLayer):
    """EC's first correction (equation 9): a layer's output plus a trained scalar times its input.

    Takes `outputs` and `inputs` of one shape, and returns that shape.
    """

    def __init__(self, initial_scale: float = 1.0, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.initial_scale = initial_scale

    def build(self, outputs_shape: Shape) -> None:
        self.scale = self.add_weight(
            (), initializer=keras.initializers.Constant(self.initial_scale), name="scale"
        )

    def call(self, outputs: Tensor, inputs: Tensor) -> Tensor:
        return outputs + self.scale * inputs

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"initial_scale": self.initial_scale}
