from dataclasses import replace

import numpy as np
import pytest

import keras_absa
from keras_absa.data.records import Aspect, Corpus, Example
from keras_absa.errors import AbsaError
from keras_absa.serving.description import Description
from keras_absa.serving.network import restore
from keras_absa.serving.packing import pack, unpack
from keras_absa.settings import Stage
from keras_absa.training.dataset import featurize
from keras_absa.training.distillation import distill, label_texts
from keras_absa.training.run import train
from keras_absa.training.splits import Splits
from keras_absa.training.teaching import complete_spans, join_pairs
from tests.reviews import EXAMPLES, SPANS, TEXTS

CONTRAST = EXAMPLES[20]


def found(analyzer, text):
    return [(aspect.term, aspect.sentiment) for aspect in analyzer.predict([text])[0].aspects]


def test_teachers_average_their_probabilities(trained, analyzer_of, tmp_path):
    finder, judge = analyzer_of("joint"), analyzer_of("mi_bigru")
    [example] = label_texts([trained("joint"), trained("mi_bigru")], TEXTS[:1], "float32", tmp_path)
    beliefs = [a.predict(TEXTS[:1], SPANS[:1])[0].aspects[0].probabilities for a in (finder, judge)]
    assert example == EXAMPLES[0]
    mean = np.mean([list(belief.values()) for belief in beliefs], axis=0)
    assert example.aspects[0].target(finder.labels) == pytest.approx(mean, abs=1e-4)
    [word] = np.flatnonzero(example.beliefs.start == example.aspects[0].start)
    assert example.beliefs.sentiment[word] == pytest.approx(mean, abs=1e-4)


def test_a_student_learns_from_texts_that_only_the_teacher_labelled(
    trained, tiny_settings, tmp_path
):
    gold, test = Splits("gold", EXAMPLES[:4], EXAMPLES[4:8]), Corpus("test", EXAMPLES[8:9])
    texts = [*TEXTS, "", TEXTS[-1].upper()]
    folder = distill(
        tiny_settings("joint"), [trained("joint")], texts, gold, test, tmp_path, tmp_path
    )
    assert Description.read(folder).data["source"] == "gold and 14 model-labelled texts"
    assert found(keras_absa.load(folder), "The bed was poor.") == [("bed", "negative")]


def test_joined_sentences_keep_their_aspects():
    def marked(examples):
        return sorted((e.text[a.start : a.end], a.label) for e in examples for a in e.aspects)

    joined = join_pairs(EXAMPLES[1:], share=1, seed=1)
    assert len(joined) == 12 and marked(joined) == marked(EXAMPLES[1:])
    assert all(example.text.count(".") == 1 for example in joined)


def test_joined_sentences_keep_their_unlabelled_spans():
    examples = [replace(CONTRAST, aspects=CONTRAST.aspects[:1], unlabelled=CONTRAST.spans[1:])] * 2
    [joined] = join_pairs(examples, share=1, seed=1)
    terms = [CONTRAST.text[start:end] for start, end in CONTRAST.spans]
    assert [joined.text[start:end] for start, end in joined.spans] == terms * 2


def test_each_word_of_a_joined_sentence_keeps_what_the_teacher_believed(trained, tmp_path):
    texts = ["The soup was great.", "😍 The bed was poor!"]
    first, second = label_texts([trained("joint")], texts, "float32", tmp_path)
    [joined] = join_pairs([first, second], share=1, seed=1)
    if not joined.text.startswith("The soup"):
        first, second = second, first
    features = featurize(restore(trained("joint")), [joined], ["negative", "positive"], 0)
    for name, field, comma in (("word_labels", "sentiment", [0, 0]), ("tags", "tags", [1, 0, 0])):
        left, right = (getattr(example.beliefs, field) for example in (first, second))
        assert features[name].values.numpy() == pytest.approx(np.vstack([left[:-1], comma, right]))


def test_the_first_teacher_must_find_aspects(trained, tiny_settings, tmp_path):
    with pytest.raises(AbsaError, match="must be a joint model"):
        distill(
            tiny_settings("joint"), [trained("mi_bigru")], TEXTS, None, None, tmp_path, tmp_path
        )


def test_unmarked_aspects_are_filled_in_only_where_a_file_may_lack_them(analyzer_of):
    partial = Example(CONTRAST.text, CONTRAST.aspects[:1])
    whole = replace(partial, complete=True)
    filled, kept = complete_spans([partial, whole], analyzer_of("joint"))
    assert (filled.spans, filled.aspects, kept) == (CONTRAST.spans, partial.aspects, whole)


def test_init_with_other_labels_and_some_aspects_keeps_extraction(trained, tiny_settings, tmp_path):
    names = {"positive": "good", "negative": "bad"}
    examples = [
        Example(e.text, (Aspect(a.start, a.end, names[a.label]),))
        for e in EXAMPLES
        for a in e.aspects[:1]
    ]
    settings = replace(
        tiny_settings("joint"), init=str(trained("joint")), stage=Stage(4, 2, 0.005, 0.001)
    )
    folder = train(settings, Splits("mine", examples, examples), tmp_path, tmp_path)
    analyzer = keras_absa.load(folder)
    assert [term for term, _ in found(analyzer, CONTRAST.text)] == ["soup", "waiter"]
    assert found(analyzer, "The bed was poor.") == [("bed", "bad")]


def test_packing_keeps_the_answers(trained, analyzer_of, tmp_path, monkeypatch):
    monkeypatch.setattr("keras_absa.serving.packing.TABLE_ROWS", 100)
    pack(trained("joint"), tmp_path / "packed")
    unpack(tmp_path / "packed", tmp_path / "1")
    before, after = (
        [aspect.confidence for result in analyzer.predict(TEXTS) for aspect in result.aspects]
        for analyzer in (analyzer_of("joint"), keras_absa.load(tmp_path / "1"))
    )
    assert after == pytest.approx(before, abs=0.01)
