import pytest

from keras_absa.data.records import Aspect, Example
from keras_absa.data.splits import label_order, sentence_key, split_validation, without
from keras_absa.errors import AbsaError


def example(text, *labels):
    return Example(text, tuple(Aspect(0, 1, label) for label in labels))


def keys(examples):
    return {sentence_key(each.text) for each in examples}


def test_sentence_keys():
    assert sentence_key(" It’s  a CAFÉ (really)!") == sentence_key("it 's a cafe\u0301 ( really )")
    assert sentence_key("米饭很好。") == sentence_key("米 饭 很 好")
    different = ["米饭很好", "米饭很差", "कम", "काम", "😍", "😡", "5 stars", "1 stars"]
    assert len(set(map(sentence_key, different))) == len(different)


def test_validation_is_grouped_by_sentence_and_seeded():
    examples = [example(text, "good") for n in range(50) for text in (f"Bed {n}.", f"bed {n}")]
    train, validation = split_validation(examples, 0.2, seed=1)
    assert (len(train), len(validation)) == (80, 20)
    assert not keys(train) & keys(validation)
    assert split_validation(examples, 0.2, seed=1) == (train, validation)
    assert split_validation(examples, 0.2, seed=2) != (train, validation)


@pytest.mark.parametrize("fraction", [0.01, 0.99])
def test_every_label_stays_in_train_and_validation_has_one(fraction):
    examples = [example("a", "rare"), example("b", "good"), example("c", "good"), example("d")]
    for seed in range(20):
        train, validation = split_validation(examples, fraction, seed)
        assert (label_order(train), label_order(validation)) == (["good", "rare"], ["good"])


def test_a_split_that_cannot_be_made():
    with pytest.raises(AbsaError, match="Too few"):
        split_validation([example("a", "good"), example("b", "bad")], 0.5, seed=1)
    with pytest.raises(AbsaError, match="between 0 and 1"):
        split_validation([], 10, seed=1)


def test_without():
    assert without([example("A bed."), example("A fan.")], [example("a bed")]) == [
        example("A fan.")
    ]


@pytest.mark.parametrize(
    "labels",
    [
        ["very negative", "negative", "neutral", "positive", "very positive"],
        ["-1", "2", "2.5", "10"],
        ["bad", "good"],
    ],
)
def test_label_order(labels):
    assert label_order([example("a", *reversed(labels))]) == labels
