"""Finds all that a run is built from, before TensorFlow starts, so that a fault shows at once."""

import re
from dataclasses import dataclass
from pathlib import Path

from keras_absa.data.pipelines import locate_pipeline
from keras_absa.data.vectors import GLOVE, SHORT_NAMES, locate_vectors
from keras_absa.errors import AbsaError
from keras_absa.serving.description import Description
from keras_absa.serving.versions import find_model
from keras_absa.settings import VECTORS, Settings


@dataclass(frozen=True)
class Source:
    name: str  # As the user gave it.
    path: Path
    transformer: bool


def locate_sources(settings: Settings) -> dict[str, Source]:
    """Each encoder's source, under the name of its branch."""
    if settings.init:
        folder = find_model(settings.init)
        earlier = Description.read(folder)
        if earlier.model != settings.model:
            raise AbsaError(f"--init needs a {settings.model} model, not {earlier.model}.")
        return {branch: Source(name, folder, True) for branch, name in earlier.built_from.items()}
    if settings.parser:
        locate_pipeline(settings.parser)
    sources: dict[str, Source] = {}
    for entry in settings.encoders:
        name = settings.vectors if entry == VECTORS else entry
        if entry == VECTORS or _is_vectors(name):
            branch, source = VECTORS, Source(name, locate_vectors(name), transformer=False)
        else:
            from keras_absa.encoders.pretrained.hub import locate

            branch = re.sub(r"[^a-z0-9]+", "_", Path(name).name.lower()).strip("_") or "encoder"
            source = Source(name, locate(name), transformer=True)
        sources[f"{branch}_{len(sources) + 1}" if branch in sources else branch] = source
    return sources


def _is_vectors(name: str) -> bool:
    return (
        name in GLOVE | SHORT_NAMES
        or Path(name).is_file()
        or (Path(name) / "config.cfg").is_file()
        or re.fullmatch(r"[a-z]{2,3}_core_\w+", name) is not None
    )
