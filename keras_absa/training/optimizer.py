"""The optimiser and its schedule."""

from typing import Any

import keras
import tensorflow as tf

from keras_absa.encoders.base import encoders_of
from keras_absa.layers.base import Tensor
from keras_absa.settings import Stage


class FusedAdam(keras.optimizers.Adam):
    """Adam in one kernel a weight, with L2 on matrices and a factor on the rate of some weights."""

    def __init__(self, l2: float, factors: list[tuple[keras.Variable, float]], **kwargs: Any):
        super().__init__(**kwargs)
        self.l2 = l2
        self._factors = {self._var_key(weight): factor for weight, factor in factors}

    def update_step(self, gradient: Tensor, variable: Tensor, learning_rate: Tensor) -> None:
        index = self._get_variable_index(variable)
        step = tf.cast(self.iterations + 1, tf.float32)
        gradient = tf.convert_to_tensor(gradient)
        if self.l2 and len(variable.shape) > 1:
            gradient += 2 * self.l2 * variable
        tf.raw_ops.ResourceApplyAdam(
            var=variable.handle,
            m=self._momentums[index].value.handle,
            v=self._velocities[index].value.handle,
            beta1_power=self.beta_1**step,
            beta2_power=self.beta_2**step,
            lr=learning_rate * self._factors.get(self._var_key(variable), 1.0),
            beta1=self.beta_1,
            beta2=self.beta_2,
            epsilon=self.epsilon,
            grad=gradient,
        )


def build_optimizer(model: keras.Model, stage: Stage, steps: int) -> keras.Optimizer:
    """An optimiser for the model's trainable weights, with loss scaling under float16."""
    rate: Any = stage.learning_rate
    if stage.decay:
        rate = WarmupDecay(stage.learning_rate, steps)
    factors = [
        (weight, share * stage.encoder_rate / stage.learning_rate)
        for encoder in encoders_of(model)
        for weight, share in encoder.rate_shares()
    ]
    optimizer = FusedAdam(stage.l2, factors, learning_rate=rate)
    if model.compute_dtype == "float16":
        optimizer = keras.optimizers.LossScaleOptimizer(optimizer)
    optimizer.build(model.trainable_weights)
    return optimizer


class WarmupDecay(keras.optimizers.schedules.LearningRateSchedule):
    """Rises to `peak` over a tenth of the steps, then falls linearly to zero."""

    def __init__(self, peak: float, steps: int) -> None:
        self.peak = peak
        self.steps = steps

    def __call__(self, step: Tensor) -> Tensor:
        done = (tf.cast(step, tf.float32) + 0.5) / self.steps
        return self.peak * tf.clip_by_value(tf.minimum(done / 0.1, (1 - done) / 0.9), 0.0, 1.0)
