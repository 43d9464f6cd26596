"""SemEval 2014 to 2016 XML, and its relatives MAMS and OATS."""

from pathlib import Path
from xml.parsers import expat

from keras_absa.data.lines import fault, reading
from keras_absa.data.readers.assembly import assemble
from keras_absa.data.readers.mentions import Mention, offsets
from keras_absa.data.records import Corpus

MAX_DEPTH = 100


def read_xml(path: Path) -> Corpus:
    """Every sentence in scope, with or without aspects."""
    return assemble(path, _Parser(path).parse(), complete=True, one_label=True)


class _Parser:
    """Expat is used directly because ElementTree does not tell line numbers."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.mentions: list[Mention] = []
        self.open_tags: list[tuple[str, int, dict[str, str]]] = []
        self.pieces: list[str] = []
        self.opinions: list[tuple[int, dict[str, str]]] = []
        self.expat = expat.ParserCreate()
        self.expat.StartElementHandler = self.start
        self.expat.EndElementHandler = self.end
        self.expat.CharacterDataHandler = self.characters
        self.expat.EntityDeclHandler = self.expat.SkippedEntityHandler = self.refuse_entity

    def parse(self) -> list[Mention]:
        try:
            with reading(self.path):
                self.expat.Parse(self.path.read_bytes(), True)
        except (expat.ExpatError, ValueError, LookupError) as error:
            cause = str(error).partition(": line")[0]
            message = f"broken XML: {cause}. Correct it, and save the file as UTF-8."
            raise fault(self.path, self.expat.CurrentLineNumber, message) from error
        return self.mentions

    def refuse_entity(self, *_: object) -> None:
        message = "XML entities are not expanded. Write their text out instead."
        raise fault(self.path, self.expat.CurrentLineNumber, message)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        line = self.expat.CurrentLineNumber
        if len(self.open_tags) == MAX_DEPTH:
            raise fault(self.path, line, f"nested over {MAX_DEPTH} elements deep. Flatten the XML.")
        self.open_tags.append((tag, line, attributes))
        if tag == "sentence":
            self.pieces, self.opinions = [], []
        elif tag in ("aspectTerm", "Opinion"):
            self.opinions.append((line, attributes))

    def characters(self, piece: str) -> None:
        if self.open_tags[-1][0] == "text":
            self.pieces.append(piece)

    def end(self, _: str) -> None:
        tag, line, attributes = self.open_tags.pop()
        if tag == "sentence" and attributes.get("OutOfScope", "").lower() != "true":
            text = "".join(self.pieces)
            self.mentions.append(Mention(line, text))
            self.mentions += [_mention(at, text, opinion) for at, opinion in self.opinions]


def _mention(line: int, text: str, opinion: dict[str, str]) -> Mention:
    term = opinion.get("term", opinion.get("target", "NULL"))
    span = offsets(opinion.get("from"), opinion.get("to"))
    if oats := offsets(opinion.get("target_from"), opinion.get("target_to")):
        # OATS counts the last character in, though not in every row.
        start, end = oats
        span = oats if text[start:end] == term else (start, end + 1)
    return Mention(line, text, term, opinion.get("polarity", ""), span)
