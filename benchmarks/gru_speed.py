"""Times a rest14 epoch of MI-biGRU against the same network in PyTorch, in turns."""

import argparse
import statistics
import time
from collections.abc import Callable

import numpy as np

from keras_absa.models.catalogue import MI_BIGRU
from keras_absa.runtime import import_tensorflow
from keras_absa.training.splits import Splits


def contenders() -> dict[str, Callable[[int], object]]:
    """For each side, a function that trains one epoch, on the same batches."""
    from benchmarks import torch_gru

    import_tensorflow()
    from keras_absa.encoders.word_vectors import WordVectors
    from keras_absa.models.mi_bigru import mi_bigru
    from keras_absa.serving.export import dtype_policy
    from keras_absa.training.dataset import as_dataset, featurize, plan_batches
    from keras_absa.training.fitting import Trainer
    from keras_absa.training.hardware import choose_policy

    splits, stage = Splits.named("rest14", seed=1), MI_BIGRU.stage
    examples = splits.train + splits.validation
    vectors = WordVectors.from_source(MI_BIGRU.vectors, [e.text for e in examples], "vectors")
    with dtype_policy(policy := choose_policy("auto")):
        vectors.dtype_policy = policy
        model = mi_bigru([vectors], len(splits.labels), **MI_BIGRU.options)  # type: ignore[arg-type]
    features = featurize(model, examples, splits.labels, MI_BIGRU.whole_words)
    plan = plan_batches(features, stage.batch_size, np.random.default_rng(0))
    batches = list(as_dataset(features, plan).as_numpy_iterator())
    table = vectors.vectors.numpy()
    return {
        f"keras-absa, {policy}": Trainer(model, features, stage, seed=1).epoch,
        "PyTorch, float32": torch_gru.trainer(table, batches, bfloat16=False),
        "PyTorch, bfloat16": torch_gru.trainer(table, batches, bfloat16=True),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="timed, after one to warm up")
    rounds = parser.parse_args().rounds
    sides = contenders()
    seconds: dict[str, list[float]] = {name: [] for name in sides}
    for number in range(rounds + 1):
        for name, epoch in sides.items():
            began = time.perf_counter()
            epoch(number)
            seconds[name].append(time.perf_counter() - began)
    for name, (first, *times) in seconds.items():
        spread = f"{min(times):.2f} to {max(times):.2f}; first epoch {first:.1f}"
        print(f"{name:<28}{statistics.median(times):6.2f} s an epoch ({spread})")
    ours, *peers = (statistics.median(times[1:]) for times in seconds.values())
    print(f"{min(peers) / ours:.2f} times as fast as the better peer")


if __name__ == "__main__":
    main()
