"""Times our transformer against KerasHub's BERT backbone, in turns, with frozen embeddings.

Run from the repository's root: python -m tests.encoders.pretrained.time_blocks
"""

import timeit

import keras
import keras_hub
import numpy as np
import tensorflow as tf

from keras_absa.encoders.pretrained.backbones import rebuild_backbone

# Layers, width and batch size.
SIZES = {"BERT-base": (12, 768, 16), "MiniLM-L6": (6, 384, 56)}
WORK = [("mixed_bfloat16", True), ("mixed_bfloat16", False), ("float32", False)]


def make_batches(generator, size):
    for tokens in generator.integers(22, 32, 6):
        lengths = generator.integers(tokens - 6, tokens + 1, (size, 1))
        token_ids = generator.integers(0, 999, (size, tokens), np.int32)
        yield tf.constant(token_ids), tf.constant(np.arange(tokens) < lengths)


def make_runner(encode, blocks, batches, training):
    weights = [weight for block in blocks for weight in block.trainable_weights]

    def step(token_ids, padding_mask):
        with tf.GradientTape(watch_accessed_variables=False) as tape:
            tape.watch([weight.value for weight in weights if training])
            states = encode(token_ids, padding_mask, training=training)
            loss = tf.reduce_sum(tf.cast(states, tf.float32) ** 3)
        return tape.gradient(loss, weights) if training else states

    signature = [tf.TensorSpec([None, None], tf.int32), tf.TensorSpec([None, None], tf.bool)]
    traced = tf.function(step, signature, autograph=False)
    return lambda: [len(traced(*batch)) for batch in batches]


def time_both(layers, width, batch_size, training):
    generator = np.random.default_rng(0)
    batches = list(make_batches(generator, batch_size))
    shape = {"vocabulary_size": 1000, "num_layers": layers, "num_heads": 12, "dropout": 0.1}
    shape |= {"hidden_dim": width, "intermediate_dim": 4 * width}
    theirs = keras_hub.models.BertBackbone(**shape)
    ours = rebuild_backbone(dict(shape, max_tokens=512, epsilon=1e-12, relative_positions=False))
    for weight in ours.weights:
        weight.assign_add(0.02 * generator.standard_normal(weight.shape, np.float32))

    def encode(token_ids, padding_mask, training):
        inputs = {"token_ids": token_ids, "padding_mask": padding_mask}
        return theirs(inputs | {"segment_ids": 0 * token_ids}, training=training)["sequence_output"]

    runners = [
        make_runner(ours, ours.blocks, batches, training),
        make_runner(encode, theirs.transformer_layers, batches, training),
    ]
    # The first round traces, so it is never the best.
    best = np.min([[timeit.timeit(run, number=1) for run in runners] for _ in range(4)], axis=0)
    return best / len(batches)


if __name__ == "__main__":
    for name, size in SIZES.items():
        for policy, training in WORK:
            keras.config.set_dtype_policy(policy)
            ours, theirs = 1000 * time_both(*size, training)
            print(f"{name} {policy} {training=}: {ours:.0f} ms, KerasHub {theirs:.0f} ms")
