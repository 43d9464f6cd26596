"""ARTS, a test set in which each source example comes with altered variants."""

from pathlib import Path

from keras_absa.data.lines import check_text, fault
from keras_absa.data.readers.mentions import Locator
from keras_absa.data.readers.tabular import Layout
from keras_absa.data.records import Aspect, Example
from keras_absa.data.tables import read_rows


def read_arts(path: Path) -> dict[str, list[Example]]:
    """Each source example's id, with that example and its variants, one aspect each.

    The robustness score is the share of ids whose examples are all answered correctly. Variants
    that `read` skips are left out here too.
    """
    layout = Layout(path, {})
    variants: dict[str, list[Example]] = {}
    for line, row in read_rows(path):
        if "id" not in row:
            raise fault(path, line, 'no "id". Give each variant the id of its source example.')
        mention = layout.mention(line, row, row)
        text = check_text(path, line, mention.text)
        if isinstance(aspect := Locator(text, [mention]).place(mention), Aspect):
            variants.setdefault(str(row["id"]), []).append(Example(text, (aspect,)))
    return variants
