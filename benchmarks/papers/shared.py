"""What is slow to make and the same for many runs, kept for as long as they follow each other."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import keras
import tensorflow as tf

from keras_absa.data.parsing import Parser
from keras_absa.data.records import Example
from keras_absa.encoders.base import Encoder, encoders_of
from keras_absa.encoders.word_vectors import WordVectors
from keras_absa.serving.network import restore
from keras_absa.settings import Settings
from keras_absa.text.features import Features
from keras_absa.training.dataset import featurize
from keras_absa.training.frozen import StoredStates

vectors = lru_cache(maxsize=2)(WordVectors.from_source)


@cache
class Parses(Parser):
    """One parser a pipeline, which parses each text once."""

    def __init__(self, pipeline: str) -> None:
        super().__init__(pipeline)
        self._arcs: dict[str, str] = {}

    def __call__(self, texts: Sequence[str]) -> list[str]:
        new = [text for text in texts if text not in self._arcs]
        self._arcs.update(zip(new, super().__call__(new), strict=True))
        return [self._arcs[text] for text in texts]


def features(
    model: keras.Model, settings: Settings, labels: list[str], examples: Sequence[Example]
) -> Features:
    texts = [example.text for example in examples]
    arcs = Parses(settings.parser)(texts) if settings.parser else None
    return featurize(model, examples, labels, settings.whole_words, arcs)


class KeptStates(StoredStates):
    """Runs its transformer once for each set of passages."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder)
        self._kept: dict[int, Features] = {}

    def features(self, words: tf.RaggedTensor, gaps: tf.RaggedTensor) -> Features:
        parts = (words.values, gaps.values, words.row_splits)
        key = hash(tuple(tuple(part.numpy()) for part in parts))
        if key not in self._kept:
            self._kept[key] = super().features(words, gaps)
        return dict(self._kept[key])


@lru_cache(maxsize=1)
def transformers(folder: Path) -> dict[str, Encoder]:
    """Stand-ins for the fine-tuned transformers of a version folder."""
    return {e.name: KeptStates(e) for e in encoders_of(restore(folder)) if e.contextual}
