"""Rebuilds the ready model: trains a teacher, distils it, and packs the student.

The same command continues after an interruption.
"""

import argparse
import logging
from dataclasses import replace
from pathlib import Path

from keras_absa.data.readers.detokenise import detokenise_text
from keras_absa.data.records import Example
from keras_absa.data.splits import without
from keras_absa.data.tables import read_texts
from keras_absa.models.catalogue import JOINT, PRESETS, ROBERTA
from keras_absa.serving import ready
from keras_absa.serving.versions import find_model, versions
from keras_absa.settings import Stage
from keras_absa.training.distillation import distill
from keras_absa.training.run import train
from recipes import gold
from recipes.compare_sets import validation_row

OUTPUT = Path("saved_models") / "recipe"
LOGS = Path("logs")
TEACHER = replace(
    JOINT, encoders=(ROBERTA,), stage=Stage(3, 40, 1e-3, encoder_rate=8e-5, frozen=0.25)
)
STUDENT = PRESETS["joint"]["student"]
MIX = (1200, 0)

# How many sentences each file gives. Clothing is held out, to see how the model travels.
UNLABELLED = {
    "restaurants_yelp": 13_000,
    "restaurants_opentable": 4_000,
    "restaurants_zomato": 4_000,
    "laptops_bestbuy": 10_000,
    "electronics_amazon": 8_000,
    "electronics_alexa": 1_000,
    "tokenised_amazon_electronics": 3_000,
    "tokenised_amazon_home": 2_500,
    "grocery_amazon": 1_500,
    "hotels_tripadvisor": 2_000,
    "hotels_chicago": 1_500,
}


def unlabelled(folder: Path) -> list[str]:
    texts = [
        detokenise_text(text) if name.startswith("tokenised") else text
        for name, count in UNLABELLED.items()
        for text in gold.sample(read_texts(folder / f"{name}.txt"), count)
    ]
    return [e.text for e in without((Example(text, ()) for text in texts), gold.all_test_sets())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("unlabelled", type=Path, help="a folder of review sentences, one a line")
    texts = unlabelled(parser.parse_args().unlabelled)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("keras_absa").setLevel(logging.INFO)

    splits = gold.pool(*MIX)
    if not versions(OUTPUT / "teacher"):
        train(TEACHER, splits, OUTPUT / "teacher", LOGS)
    teacher = find_model(OUTPUT / "teacher")
    # Twice over, so that the few sentences that people labelled are not drowned out.
    splits = replace(splits, train=splits.train + gold.pool(0, 0, with_written=False).train)
    student = distill(STUDENT, [teacher], texts, splits, None, OUTPUT / "student", LOGS)

    from keras_absa.serving.packing import pack

    pack(student, ready.PACKED)
    print(f"| Packed student | {validation_row(ready.ready_folder())} |")


if __name__ == "__main__":
    main()
