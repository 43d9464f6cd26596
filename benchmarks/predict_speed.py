"""Times the ready model on the rest14 test sentences, against a BERT-base pair classifier."""

import argparse
from collections.abc import Callable
from functools import partial

import keras_absa
from benchmarks.timing import race, ratios, spread
from keras_absa.data.datasets import load_test
from keras_absa.models.catalogue import BERT


def pair_classifier(pairs: list[tuple[str, str]], dtype: str) -> Callable[[], object]:
    """One pass an aspect, in sorted batches. Its head is untrained, which costs the same."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(BERT)
    model = AutoModelForSequenceClassification.from_pretrained(BERT, num_labels=3, dtype=dtype)

    @torch.inference_mode()
    def predict() -> object:
        rows = tokenizer([text for text, _ in pairs], [term for _, term in pairs])
        order = sorted(range(len(pairs)), key=lambda row: len(rows["input_ids"][row]))
        batches = (
            tokenizer.pad({k: [v[row] for row in order[at : at + 32]] for k, v in rows.items()})
            for at in range(0, len(order), 32)
        )
        return [model(**batch.convert_to_tensors("pt")).logits.softmax(-1) for batch in batches]

    return predict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="reviews")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    examples = load_test("rest14").examples
    texts = [example.text for example in examples]
    spans = [[(aspect.start, aspect.end) for aspect in example.aspects] for example in examples]
    pairs = [(e.text, e.text[a.start : a.end]) for e in examples for a in e.aspects]
    peers = {
        f"BERT-base, {dtype}": pair_classifier(pairs, dtype) for dtype in ("float32", "bfloat16")
    }
    analyzer = keras_absa.load(args.model)
    ours = {
        "keras-absa, aspects given": partial(analyzer.predict, texts, spans),
        "keras-absa, finding them too": partial(analyzer.predict, texts),
    }

    seconds = race({**ours, **peers}, args.rounds)
    best = min((seconds[name] for name in peers), key=sum)
    for name, times in seconds.items():
        rate = spread([len(pairs) / time for time in times], 0)
        print(f"{name:<30}{rate} aspects/s, {spread(ratios(best, times), 1)} times the better peer")


if __name__ == "__main__":
    main()
