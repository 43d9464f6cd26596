"""A GRU over packed rows, so that it spends no work on padding.

Only the recurrent product stays in the loop over words. The input projection and the weights'
gradients are each one large product.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import tensorflow as tf


class Packing(NamedTuple):
    """Rows run word by word, and within a word from the longest sequence to the shortest."""

    edges: tf.Tensor  # [words + 1] where each word's rows begin
    source: tf.Tensor  # [rows] into [batch * words]
    real: tf.Tensor  # [rows, 1] false for the rows that only round a step up
    target: tf.Tensor  # [batch, words] into rows; padding points at a row that is not real

    @classmethod
    def of(cls, mask: tf.Tensor, multiple: int) -> Self:
        """Kernels are compiled for each size, so a step's rows are rounded up to a `multiple`."""
        batch, words = tf.unstack(tf.shape(mask))
        order = tf.argsort(-tf.reduce_sum(tf.cast(mask, tf.int32), axis=1), stable=True)
        active = tf.reduce_sum(tf.cast(mask, tf.int32), axis=0)
        # A last step with no real row gives padding its zeros.
        sizes = tf.concat([active + -active % multiple, [multiple]], axis=0)
        edges = tf.concat([[0], tf.cumsum(sizes)], axis=0)
        word = tf.repeat(tf.range(words + 1), sizes)
        rank = tf.range(edges[-1]) - tf.gather(edges, word)
        real = rank < tf.gather(tf.concat([active, [0]], axis=0), word)
        source = tf.where(real, tf.gather(order, tf.minimum(rank, batch - 1)) * words + word, 0)
        target = edges[:-2] + tf.math.invert_permutation(order)[:, None]
        return cls(edges, source, real[:, None], tf.where(mask, target, edges[-2]))

    def pack(self, sequences: tf.Tensor) -> tf.Tensor:
        flat = tf.reshape(sequences, [-1, tf.shape(sequences)[-1]])
        return tf.gather_nd(flat, self.source[:, None])

    def unpack(self, rows: tf.Tensor) -> tf.Tensor:
        return tf.gather_nd(rows, self.target[..., None])


def run_gru(
    rows: tf.Tensor, packing: Packing, weights: list[tf.Tensor], backwards: bool, training: bool
) -> tf.Tensor:
    """The state at each row, given the weights of a Keras `GRUCell`."""
    input_kernel, kernel, bias = weights
    steps, units = tf.size(packing.edges) - 1, kernel.shape[0]
    blank = tf.zeros([0, units], rows.dtype)

    def scan(step: Callable[..., Any], carried: Any, outputs: int, reverse: bool) -> list[Any]:
        def body(count: tf.Tensor, carried: Any, arrays: list[tf.TensorArray]) -> Any:
            time = steps - 1 - count if reverse else count
            here = slice(packing.edges[time], packing.edges[time + 1])
            carried = tf.nest.map_structure(lambda x: _resize(x, here.stop - here.start), carried)
            carried, values = step(time, here, carried)
            return (
                count + 1,
                carried,
                [a.write(time, v) for a, v in zip(arrays, values, strict=True)],
            )

        arrays = [
            tf.TensorArray(rows.dtype, steps, clear_after_read=False, infer_shape=False)
            for _ in range(outputs)
        ]
        loose = tf.nest.map_structure(lambda _: tf.TensorShape([None, units]), carried)
        shapes = (tf.TensorShape([]), loose, [tf.TensorShape(None)] * outputs)
        return tf.while_loop(lambda count, *_: count < steps, body, (0, carried, arrays), shapes)[2]

    def run(*arguments: tf.Tensor) -> tuple[tf.Tensor, Callable[[tf.Tensor], Any]]:
        # Stopping the gradient keeps TensorFlow from recording the loop for its own backward pass.
        gates, kernel, bias = map(tf.stop_gradient, arguments) if training else arguments
        cell = _fused_cell if training else _cell

        def forward(time: tf.Tensor, here: slice, last: tf.Tensor) -> Any:
            product = last @ kernel
            state = cell(gates[here], product, last, packing.real[here], bias)
            return tf.ensure_shape(state, last.shape), (state, last, product)

        states, lasts, products = scan(forward, blank, 3, backwards)

        def gradient(d_states: tf.Tensor) -> Any:
            transposed = tf.transpose(kernel)

            def backward(time: tf.Tensor, here: slice, carried: list[tf.Tensor]) -> Any:
                inputs = (
                    gates[here],
                    products.read(time),
                    lasts.read(time),
                    packing.real[here],
                    bias,
                )
                d_gates, d_product, d_last = _fused_gradient([d_states[here], *carried], *inputs)
                d_recurrent = tf.ensure_shape(d_product, [None, 3 * units]) @ transposed
                carried = [tf.ensure_shape(d_last, d_recurrent.shape), d_recurrent]
                return carried, (d_gates, d_product)

            arrays = scan(backward, [blank, blank], 2, not backwards)
            d_gates, d_products = (tf.reshape(a.concat(), [-1, 3 * units]) for a in arrays)
            ones = tf.ones([1, tf.shape(d_gates)[0]], rows.dtype)
            d_kernel = tf.matmul(
                tf.reshape(lasts.concat(), [-1, units]), d_products, transpose_a=True
            )
            return d_gates, d_kernel, tf.concat([ones @ d_gates, ones @ d_products], axis=0)

        return tf.reshape(states.concat(), [-1, units]), gradient

    arguments = rows @ input_kernel, kernel, bias
    return tf.custom_gradient(run)(*arguments) if training else run(*arguments)[0]


def _resize(states: tf.Tensor, count: tf.Tensor) -> tf.Tensor:
    """Drops the sequences that have ended, or adds zeros for those that begin."""
    missing = tf.maximum(count - tf.shape(states)[0], 0)
    return tf.pad(states[:count], [[0, missing], [0, 0]])


def _cell(
    from_input: tf.Tensor, from_state: tf.Tensor, last: tf.Tensor, real: tf.Tensor, bias: tf.Tensor
) -> tf.Tensor:
    """The next state, given both matrix products."""

    def gates(product: tf.Tensor, bias: tf.Tensor) -> list[tf.Tensor]:
        parts = zip(tf.split(product, 3, axis=1), tf.split(bias, 3), strict=True)
        return [tf.cast(part, tf.float32) + tf.cast(shift, tf.float32) for part, shift in parts]

    x, h = gates(from_input, bias[0]), gates(from_state, bias[1])
    # This form of the sigmoid is the quicker under XLA.
    update, reset = (0.5 + 0.5 * tf.tanh(0.5 * (x[gate] + h[gate])) for gate in (0, 1))
    candidate = tf.tanh(x[2] + reset * h[2])
    state = candidate + update * (tf.cast(last, tf.float32) - candidate)
    return tf.cast(state * tf.cast(real, tf.float32), last.dtype)


# In training, XLA fuses each of these into one pass over memory. A server cannot run XLA.
_fused_cell = tf.function(_cell, jit_compile=True, autograph=False)


@tf.function(jit_compile=True, autograph=False)
def _fused_gradient(d_parts: list[tf.Tensor], *arguments: tf.Tensor) -> list[tf.Tensor]:
    with tf.GradientTape() as tape:
        tape.watch(arguments[:3])
        state = _cell(*arguments)
    return tape.gradient(state, list(arguments[:3]), sum(d_parts))
