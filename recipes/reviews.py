"""Rebuilds the ready model: distils RoBERTa into a draft, has EC correct it, and packs the result.

The same command continues after an interruption.
"""

import argparse
import json
import logging
from dataclasses import replace
from pathlib import Path

import keras_absa
from keras_absa.data.records import Example
from keras_absa.files import replacing
from keras_absa.models.catalogue import EC, JOINT, PRESETS, ROBERTA
from keras_absa.serving import ready
from keras_absa.serving.versions import find_model, versions
from keras_absa.settings import Settings, Stage
from keras_absa.training.distillation import label_texts, with_gold
from keras_absa.training.run import train
from keras_absa.training.splits import Splits
from keras_absa.training.teaching import join_pairs
from recipes import gold
from recipes.compare_sets import validation_row
from recipes.unlabelled import BROAD, NEAR, sentences

OUTPUT = Path("saved_models") / "recipe"
TEACHER = replace(
    JOINT, encoders=(ROBERTA,), stage=Stage(3, 40, 1e-3, encoder_rate=8e-5, frozen=0.25)
)
JUDGE = replace(EC, seed=3)
FINAL = replace(JOINT, stage=Stage(2, 48, 1e-3, encoder_rate=1.5e-4), all_marked=True)
MAMS = 1200
JUDGED = 6000  # Sentences for each judge, which is over ten times as slow as the draft.


def trained(name: str, settings: Settings, splits: Splits) -> Path:
    if not versions(OUTPUT / name):
        train(settings, splits, OUTPUT / name, Path("logs"))
    return find_model(OUTPUT / name)


def distil(folder: Path) -> Path:
    """A draft that has learnt from RoBERTa's labels, in many domains."""
    splits = gold.pool(MAMS, 0)
    teacher, texts = trained("teacher", TEACHER, splits), sentences(folder, BROAD, splits)
    examples = label_texts([teacher], texts, "auto", OUTPUT / "teacher-labels")
    # Twice over, so that the few sentences that people labelled are not drowned out.
    splits = replace(splits, train=splits.train + gold.pool(0, 0, with_written=False).train)
    return trained("draft", PRESETS["joint"]["student"], with_gold(examples, splits, gold.SEED))


def by_doubt(draft: Path, texts: list[str], kept: Path) -> list[str]:
    """The texts that have aspects, from the one whose sentiment the draft is least sure of."""
    if not kept.exists():
        results = [result for result in keras_absa.load(draft).stream(texts) if result.aspects]
        results.sort(key=lambda result: min(aspect.confidence for aspect in result.aspects))
        with replacing(kept) as scratch:
            scratch.write_text(json.dumps([result.text for result in results]))
    return json.loads(kept.read_text())


def correct(draft: Path, folder: Path) -> Path:
    """The draft, trained further on the sentences that it doubts, with EC's second opinion."""
    # MAMS calls far more aspects neutral than SemEval does, so it is left out of the last word.
    splits = gold.pool(0, 0)
    examples: list[Example] = []
    for dataset, counts in NEAR.items():
        judge = trained(dataset, JUDGE, Splits.named(dataset, JUDGE.seed))
        kept = OUTPUT / f"{dataset}-labels"
        texts = by_doubt(draft, sentences(folder, counts, splits), kept / "texts.json")
        examples += label_texts([draft, judge], texts[:JUDGED], "auto", kept)
    # The draft knows the gold sentences by heart, but not in each other's company.
    splits = replace(splits, train=join_pairs(splits.train, 0.5, gold.SEED))
    splits = with_gold(list(map(spans_only, examples)), splits, gold.SEED)
    return trained("final", replace(FINAL, init=str(draft)), splits)


def spans_only(example: Example) -> Example:
    """Drops the draft's verdicts on other words, which would hold it to its own mistakes."""
    assert example.beliefs
    beliefs = example.beliefs._replace(sentiment=0 * example.beliefs.sentiment)
    return replace(example, beliefs=beliefs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("unlabelled", type=Path, help="a folder of review sentences, one a line")
    folder = parser.parse_args().unlabelled
    logging.basicConfig(format="%(message)s")
    logging.getLogger("keras_absa").setLevel(logging.INFO)

    draft = find_model(OUTPUT / "draft") if versions(OUTPUT / "draft") else distil(folder)
    final = correct(draft, folder)

    from keras_absa.serving.packing import pack

    pack(final, ready.PACKED)
    for name, model in {"Draft": draft, "Packed": ready.ready_folder()}.items():
        print(f"| {name} | {validation_row(model)} |")


if __name__ == "__main__":
    main()
