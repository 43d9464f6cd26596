"""A tiny labelled corpus, written for the tests."""

from keras_absa.data.records import Aspect, Example

THINGS = ["soup", "waiter", "screen", "battery life", "bed"]
OPINIONS = {"lovely": "positive", "superb": "positive", "awful": "negative", "poor": "negative"}
LABELS = ["negative", "positive"]


def example(text, **labels):
    """`example("Nice bed.", bed="positive")`; an underscore in a term stands for a space."""
    terms = {term.replace("_", " "): label for term, label in labels.items()}
    aspects = [Aspect(text.index(t), text.index(t) + len(t), label) for t, label in terms.items()]
    return Example(text, tuple(aspects), complete=True)


EXAMPLES = [
    example(f"The {thing} was {opinion}.", **{thing: label})
    for thing in THINGS
    for opinion, label in OPINIONS.items()
] + [
    example("Lovely soup but an awful waiter.", soup="positive", waiter="negative"),
    example("Poor screen, though a superb bed.", screen="negative", bed="positive"),
    example("We went on Monday."),
]
TEXTS = [item.text for item in EXAMPLES]
SPANS = [[(aspect.start, aspect.end) for aspect in item.aspects] for item in EXAMPLES]
