"""Formats that give aspects as positions in a list of tokens."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby
from pathlib import Path

from keras_absa.data.lines import check_text, fault, filled_lines, read_lines
from keras_absa.data.readers.assembly import assemble
from keras_absa.data.readers.detokenise import detokenise
from keras_absa.data.readers.mentions import Mention
from keras_absa.data.records import Corpus

TRIPLETS = re.compile(r"#### *\[")
TAGGED = re.compile(r"(\S+)\s+(O|[BI]-ASP)\s+(\S.*)")

_TRIPLET = re.compile(r"""\(\s*\[(\d[\d, ]{0,400})\],\s*\[[-\d, ]*\],\s*['"]([^'"]*)['"]\s*\)""")
# A sentence is repeated for each aspect, with these in place of the other aspects' labels.
_OTHERS = ("-100", "-999")

# An aspect's first token, its last token and its label.
_Run = tuple[int, int, str]


def read_triplets(path: Path) -> Corpus:
    """ASTE's `The soup was cold .####[([1], [3], 'NEG')]`. The opinion words are not used."""
    return assemble(path, _triplet_mentions(path), one_label=True)


def read_tagged(path: Path) -> Corpus:
    """PyABSA's `.atepc`: a token, its tag and its label on each line."""
    return assemble(path, _tagged_mentions(path))


def _triplet_mentions(path: Path) -> Iterator[Mention]:
    for number, line in filled_lines(path):
        sentence, _, written = line.rpartition("####")
        tokens = sentence.split()
        runs = [
            (min(positions), max(positions), label)
            for aspect, label in _TRIPLET.findall(written)
            if (positions := [int(position) for position in re.findall(r"\d+", aspect)])
        ]
        if not tokens or _TRIPLET.sub("", written).strip("[], "):
            fix = "Write it as: The soup was cold .####[([1], [3], 'NEG')]"
            raise fault(path, number, f"not a sentence with its triplets. {fix}")
        if any(last >= len(tokens) for _, last, _ in runs):
            raise fault(path, number, "an aspect lies past the last token. Count tokens from 0.")
        yield from _mentions(path, number, tokens, runs)


def _tagged_mentions(path: Path) -> Iterator[Mention]:
    for filled, block in groupby(read_lines(path), key=lambda line: bool(line[1].strip())):
        if not filled:
            continue
        tokens: list[str] = []
        runs: list[_Run] = []
        for at, (number, line) in enumerate(block):
            if not (match := TAGGED.fullmatch(line.strip())):
                fix = "Write a token, then O, B-ASP or I-ASP, then a label or -100."
                raise fault(path, number, f"not a tagged token. {fix}")
            token, tag, label = match.groups()
            tokens.append(token)
            if tag == "I-ASP" and runs and runs[-1][1] == at - 1:
                runs[-1] = (runs[-1][0], at, runs[-1][2])
            elif tag != "O":
                runs.append((at, at, label))
        yield from _mentions(path, number - at, tokens, [r for r in runs if r[2] not in _OTHERS])


def _mentions(path: Path, line: int, tokens: list[str], runs: list[_Run]) -> list[Mention]:
    text = check_text(path, line, " ".join(tokens))
    starts = [0, *accumulate(len(token) + 1 for token in tokens)]
    labelled = [((starts[first], starts[last + 1] - 1), label) for first, last, label in runs]
    return detokenise(line, text, labelled)
