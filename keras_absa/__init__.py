"""Aspect-level sentiment analysis in Keras 3 and TensorFlow."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from keras_absa.errors import AbsaError
from keras_absa.inference.results import AspectResult, Result

if TYPE_CHECKING:
    from keras_absa.inference.analyzer import Analyzer
    from keras_absa.inference.requests import Wanted
    from keras_absa.reporting.explanation import Explanation

__all__ = ["AbsaError", "AspectResult", "Result", "explain", "load"]


def load(model: str | Path) -> "Analyzer":
    """Loads a version folder, its parent's newest version, or a name under `saved_models/`."""
    # Imported here so that `import keras_absa` and `--help` stay quick.
    from keras_absa.inference.analyzer import Analyzer
    from keras_absa.serving.versions import find_model

    return Analyzer(find_model(model))


def explain(
    analyzer: "Analyzer", texts: Iterable[str], aspects: Iterable["Wanted"]
) -> "Explanation":
    """Heat maps of a model's attention, for `texts` and `aspects` as `predict` takes them."""
    from keras_absa.reporting import explanation

    return explanation.explain(analyzer, texts, aspects)
