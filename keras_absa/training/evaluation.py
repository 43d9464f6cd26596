"""Scores a saved model on labelled examples, through the path that users call."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from keras_absa.data.records import Example
from keras_absa.errors import AbsaError
from keras_absa.inference.analyzer import Analyzer
from keras_absa.inference.results import AspectResult
from keras_absa.progress import progress
from keras_absa.training import metrics

RESAMPLES = 1000


@dataclass(frozen=True)
class Mistake:
    text: str
    label: str
    answer: AspectResult


def evaluate(
    analyzer: Analyzer, examples: Sequence[Example]
) -> tuple[dict[str, Any], list[Mistake]]:
    """The scores, as `evaluate --json` prints them, and the aspects that the model got wrong."""
    labels = analyzer.labels
    gold = [(row, aspect) for row, example in enumerate(examples) for aspect in example.aspects]
    if not gold:
        raise AbsaError("The test data has no labelled aspect.")
    present = {aspect.label for _, aspect in gold}
    if not present & set(labels):
        raise AbsaError(
            f"The test data is labelled {', '.join(sorted(present))}, but the model answers "
            f"{', '.join(labels)}. Rename the labels, or train a model on these."
        )
    labels = labels + sorted(
        present - set(labels)
    )  # A label that it never learnt counts against it.

    spans = [[(aspect.start, aspect.end) for aspect in example.aspects] for example in examples]
    results = analyzer.stream([example.text for example in examples], spans)
    results = progress(results, total=len(examples), desc="Evaluating", unit="text")
    answers = [answer for result in results for answer in result.aspects]
    rows = np.array([row for row, _ in gold])
    truth = np.array([labels.index(aspect.label) for _, aspect in gold])
    guess = np.array([labels.index(answer.sentiment) for answer in answers])
    confidence = np.array([answer.confidence for answer in answers])

    confusion = metrics.confusion_matrix(truth, guess, len(labels))
    support = confusion.sum(axis=1)
    scores = {
        "count": len(gold),
        "accuracy": metrics.accuracy(confusion),
        "macro_f1": metrics.macro_f1(confusion),
        **_intervals(rows, truth, guess, len(labels)),
        "majority_baseline": float(support.max() / len(gold)),
        "calibration_error": metrics.calibration_error(confidence, truth == guess),
        "classes": {
            label: {"precision": float(p), "recall": float(r), "f1": float(f1), "count": int(count)}
            for label, p, r, f1, count in zip(
                labels, *metrics.by_class(confusion), support, strict=True
            )
        },
        "confusion": confusion.tolist(),
    }
    if groups := {example.group for example in examples} - {None}:
        failed = {examples[row].group for row in rows[truth != guess]}
        scores["robustness"] = 1 - len(failed) / len(groups)
    elif analyzer.description.extracts:
        scores |= _extraction_scores(analyzer, examples)
    mistakes = [
        Mistake(examples[row].text, aspect.label, answer)
        for (row, aspect), answer in zip(gold, answers, strict=True)
        if aspect.label != answer.sentiment
    ]
    return scores, mistakes


def _intervals(
    rows: np.ndarray, truth: np.ndarray, guess: np.ndarray, classes: int
) -> dict[str, list[float]]:
    """95% bootstrap intervals. Whole texts are drawn, since their aspects are not independent."""
    _, text = np.unique(rows, return_inverse=True)
    count, rng = text.max() + 1, np.random.default_rng(0)
    samples = []
    for _ in range(RESAMPLES):
        times = np.bincount(rng.integers(count, size=count), minlength=count)[text]
        confusion = metrics.confusion_matrix(truth.repeat(times), guess.repeat(times), classes)
        samples.append((metrics.accuracy(confusion), metrics.macro_f1(confusion)))
    accuracy, macro_f1 = np.percentile(samples, [2.5, 97.5], axis=0).T.tolist()
    return {"accuracy_interval": accuracy, "macro_f1_interval": macro_f1}


def _extraction_scores(analyzer: Analyzer, examples: Sequence[Example]) -> dict[str, float]:
    """Exact-span F1, and F1 of span and label together, which ignores `conflict` spans."""
    results = analyzer.stream(example.text for example in examples)
    found = {
        (row, aspect.start, aspect.end, aspect.sentiment)
        for row, result in enumerate(progress(results, total=len(examples), desc="Extracting"))
        for aspect in result.aspects
    }
    numbered = list(enumerate(examples))
    spans = {(row, *span) for row, example in numbered for span in example.spans}
    labelled = {
        (row, a.start, a.end, a.label) for row, example in numbered for a in example.aspects
    }
    unlabelled = spans - {aspect[:3] for aspect in labelled}
    return {
        "span_f1": metrics.set_f1(spans, {aspect[:3] for aspect in found}),
        "end_to_end_f1": metrics.set_f1(labelled, {a for a in found if a[:3] not in unlabelled}),
    }
