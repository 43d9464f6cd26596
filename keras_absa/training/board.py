"""What TensorBoard shows of a run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

import keras
import numpy as np
import tensorflow as tf
from tensorboard.plugins.hparams import api as hparams

from keras_absa.layers import CorrectionAdd, WeightedSum
from keras_absa.settings import Settings
from keras_absa.training.pictures import attention_picture, confusion_picture
from keras_absa.training.validation import Validation

HEAT_MAPS = 6


@dataclass(frozen=True)
class Board:
    folder: Path
    labels: Sequence[str]
    profile: bool = False

    def under(self, name: str) -> Self:
        """A board for an earlier stage of the same run."""
        return replace(self, folder=self.folder / name)

    def log_settings(self, settings: Settings) -> None:
        values = asdict(settings)
        values |= values.pop("stage") | values.pop("options")
        values |= {f"encoder_{k}": v for k, v in (values.pop("encoder_stage") or {}).items()}
        values["encoders"] = " ".join(settings.encoders)
        with self._writing("", 0):
            shown = {name: value for name, value in values.items() if value is not None}
            hparams.hparams(shown, trial_id=self.folder.name)

    def log_epoch(
        self, epoch: int, model: keras.Model, trained: dict[str, float], result: Validation
    ) -> None:
        for run, scores in (("train", trained | _scalars(model)), ("validation", result.scores)):
            with self._writing(run, epoch):
                for name, value in scores.items():
                    tf.summary.scalar(name, value)
        with self._writing("validation", epoch):
            tf.summary.image("confusion_matrix", confusion_picture(result.confusion, self.labels))
            batch = result.batches[0]
            for name in batch:
                if name.startswith("attention_"):
                    tf.summary.image(name, self._heat_maps(batch, batch[name]))

    def _heat_maps(self, batch: dict[str, np.ndarray], attention: np.ndarray) -> np.ndarray:
        rows = []
        for index in np.unique(np.linspace(0, len(attention) - 1, HEAT_MAPS).astype(int)):
            passage, first, stop = batch["aspects"][index]
            words = [word.decode() for word in batch["words"][passage] if word]
            truth, guess = (
                self.labels[batch[name][index].argmax()] for name in ("labels", "logits")
            )
            rows.append((words, attention[index], range(first, stop), f"{guess} (truly {truth})"))
        return attention_picture(rows)

    @contextmanager
    def profiling(self, now: bool) -> Iterator[None]:
        wanted = self.profile and now
        with tf.profiler.experimental.Profile(str(self.folder)) if wanted else nullcontext():
            yield

    @contextmanager
    def _writing(self, run: str, step: int) -> Iterator[None]:
        writer = tf.summary.create_file_writer(str(self.folder / run))
        with writer.as_default(step):
            yield
        writer.close()


def _scalars(model: keras.Model) -> dict[str, float]:
    """The trained scalars that say how a model weighs its parts."""
    scalars = {}
    for layer in model.layers:
        if isinstance(layer, CorrectionAdd):
            scalars[f"correction/{layer.name}"] = float(layer.scale)
        elif isinstance(layer, WeightedSum):
            scalars |= {f"ensemble_weight/{scale.name}": float(scale) for scale in layer.scales}
    return scalars
