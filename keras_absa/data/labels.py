"""One spelling for each class."""

import re

POLARITIES = ("very negative", "negative", "neutral", "positive", "very positive")
CONFLICT = "conflict"
NUMBER = re.compile(r"[-+]?\d{1,9}(?:\.\d{1,9})?")

_SHORT_FORMS = {"neg": "negative", "neu": "neutral", "pos": "positive"}


def clean_label(written: str) -> str:
    """`POS` and `Positive ` are `positive`; `4.0`, as a spreadsheet may write it, is `4`."""
    label = " ".join(written.lower().split())
    if NUMBER.fullmatch(label):
        return str(float(label)).removesuffix(".0")
    return _SHORT_FORMS.get(label, label)
