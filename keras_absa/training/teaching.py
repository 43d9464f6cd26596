"""Labels that one model makes for another to learn from."""

import random
from collections.abc import Sequence
from dataclasses import replace

from keras_absa.data.records import Aspect, Example
from keras_absa.inference.analyzer import Analyzer
from keras_absa.inference.results import AspectResult


def label_texts(
    texts: Sequence[str], finder: Analyzer, judges: Sequence[Analyzer]
) -> list[Example]:
    """The spans that `finder` finds, with the mean probabilities of it and the `judges`."""
    results = finder.predict(texts)
    spans = [[(aspect.start, aspect.end) for aspect in result.aspects] for result in results]
    opinions = [results, *(judge.predict(texts, spans) for judge in judges)]
    return [
        Example(
            row[0].text,
            tuple(map(_consensus, zip(*(result.aspects for result in row), strict=True))),
            complete=True,
        )
        for row in zip(*opinions, strict=True)
    ]


def _consensus(answers: Sequence[AspectResult]) -> Aspect:
    mean = {
        label: round(sum(answer.probabilities[label] for answer in answers) / len(answers), 4)
        for label in answers[0].probabilities
    }
    return Aspect(answers[0].start, answers[0].end, max(mean, key=mean.__getitem__), mean)


def join_pairs(examples: Sequence[Example], share: float, seed: int) -> list[Example]:
    """Runs a `share` of the examples that have aspects together, two to a sentence.

    Most real sentences have one mood throughout. These make a student look at the aspect.
    """
    rng = random.Random(seed)
    kept: list[Example] = []
    chosen: list[Example] = []
    for example in examples:
        (chosen if example.aspects and rng.random() < share else kept).append(example)
    rng.shuffle(chosen)
    kept += [chosen.pop()] if len(chosen) % 2 else []
    return kept + list(map(_join, chosen[::2], chosen[1::2]))


def _join(first: Example, second: Example) -> Example:
    end = max(len(first.text.rstrip(".!? \n")), *(aspect.end for aspect in first.aspects))
    lead = first.text[:end] + ", "
    moved = (replace(a, start=a.start + len(lead), end=a.end + len(lead)) for a in second.aspects)
    return Example(lead + second.text, (*first.aspects, *moved), complete=True)


def complete_spans(examples: Sequence[Example], finder: Analyzer) -> list[Example]:
    """Adds the spans that `finder` finds to texts that may mark only some of their aspects.

    Otherwise a model would learn that every unmarked aspect is no aspect.
    """
    results = finder.stream(example.text for example in examples if not example.complete)

    def completed(example: Example) -> Example:
        extra = [
            (found.start, found.end)
            for found in next(results).aspects
            if not any(start < found.end and found.start < end for start, end in example.spans)
        ]
        return replace(example, unlabelled=(*example.unlabelled, *extra), complete=True)

    return [example if example.complete else completed(example) for example in examples]
