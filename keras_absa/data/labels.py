"""One spelling for each class."""

import re
import unicodedata

POLARITIES = ("very negative", "negative", "neutral", "positive", "very positive")
CONFLICT = "conflict"
NUMBER = re.compile(r"[-+]?\d{1,9}(?:\.\d+)?(?:e[-+]?\d\d?)?")

_SHORT_FORMS = {"neg": "negative", "neu": "neutral", "pos": "positive"}
# What programs write for a missing value, and spreadsheet errors such as `#DIV/0!`.
_BLANK = re.compile(r"#?n/?a|nan|null|#\S+[!?]")


def clean_label(written: str) -> str:
    """`POS` and `Positive.` are `positive`, `4.0` and `4,0` are `4`, and `N/A` is empty."""
    spaced = " ".join(unicodedata.normalize("NFKC", written).lower().split())
    label = "".join(filter(str.isprintable, spaced)).rstrip(". ")
    number = label.replace(",", ".").replace("−", "-")
    if NUMBER.fullmatch(number):
        return f"{float(number):.15g}"
    return "" if _BLANK.fullmatch(label) else _SHORT_FORMS.get(label, label)
