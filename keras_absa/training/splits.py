"""The examples that a run learns from and is steered by."""

import hashlib
import logging
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, get_args

from keras_absa.data.datasets import Split, load_split
from keras_absa.data.records import Corpus, Example
from keras_absa.data.splits import label_order, split_validation, without
from keras_absa.errors import AbsaError

VALIDATION_FRACTION = 0.1

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Splits:
    source: str
    train: list[Example]
    validation: list[Example]
    dataset: str | None = None

    def __post_init__(self) -> None:
        if len(self.labels) < 2:
            raise AbsaError(
                f"Training needs at least two labels. {self.source} has {self.labels or 'none'}."
            )
        if not (held_out := label_order(self.validation)):
            raise AbsaError("The validation data has no labelled aspect.")
        if unknown := set(held_out) - set(self.labels):
            raise AbsaError(
                f"The validation data has labels that the training data lacks: {sorted(unknown)}."
            )

    @classmethod
    def of(cls, train: Corpus, validation: Corpus | None, seed: int) -> Self:
        """Holds out a tenth of the sentences, unless there is a validation corpus."""
        for corpus in filter(None, (train, validation)):
            for note in corpus.notes:
                logger.warning(f"{corpus.source}: {note}")
        if validation is None:
            return cls(train.source, *split_validation(train.examples, VALIDATION_FRACTION, seed))
        if not (examples := without(train.examples, validation.examples)):
            raise AbsaError(f"Every sentence of {train.source} is also in {validation.source}.")
        return cls(train.source, examples, validation.examples)

    @classmethod
    def named(cls, name: str, seed: int, complete: bool = False) -> Self:
        """A named dataset, less the few sentences that it repeats in its test set."""
        train, validation, test = (load_split(name, part, complete) for part in get_args(Split))
        assert train and test

        def clean(corpus: Corpus) -> Corpus:
            return replace(corpus, examples=without(corpus.examples, test.examples))

        return replace(cls.of(clean(train), validation and clean(validation), seed), dataset=name)

    @cached_property
    def labels(self) -> list[str]:
        return label_order(self.train)

    @cached_property
    def summary(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "dataset": self.dataset,
            "train_aspects": sum(len(example.aspects) for example in self.train),
            "validation_aspects": sum(len(example.aspects) for example in self.validation),
            "sha256": hashlib.sha256(ascii((self.train, self.validation)).encode()).hexdigest(),
        }
