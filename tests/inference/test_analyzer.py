import pytest

from keras_absa.errors import AbsaError


@pytest.fixture(scope="module")
def analyzer(analyzer_of):
    return analyzer_of("mi_bigru")


def test_terms_and_spans(analyzer):
    text = "\ud800 Old Screen, new screen."
    [result] = analyzer.predict([text], [["screen", "warranty", (2, 5)]])
    assert [(a.term, a.start) for a in result.aspects] == [
        ("Screen", 6),
        ("screen", 18),
        ("Old", 2),
    ]
    assert result.missing == ["warranty"]
    for aspect in result.aspects:
        assert aspect.confidence == aspect.probabilities[aspect.sentiment] >= 0.5
        assert sum(aspect.probabilities.values()) == pytest.approx(1)


def test_results_line_up_with_texts_over_several_chunks(analyzer):
    texts = ["The bed was superb.", "", "   ", "The bed was poor."] * 200
    results = analyzer.predict(texts, [["bed"]] * len(texts))
    labels = [[aspect.sentiment for aspect in result.aspects] for result in results]
    assert labels == [["positive"], [], [], ["negative"]] * 200
    assert analyzer.predict([], []) == []


def test_an_aspect_deep_in_a_review_is_judged_by_its_own_sentence(analyzer):
    texts = ["We went on Monday. " * 60 + "The soup was poor.", "The soup was poor."]
    deep, alone = (result.aspects[0] for result in analyzer.predict(texts, [["soup"]] * 2))
    assert deep.probabilities == pytest.approx(alone.probabilities, abs=1e-6)


@pytest.mark.parametrize(
    ("texts", "aspects", "message"),
    [
        ("Nice bed.", [["bed"]], r"pass \[text\]"),
        (["Nice bed."], ["bed"], "one list for each"),
        (["Nice bed."], "b", "one list for each"),
        (["Nice bed."], [["bed"], []], "one list for each"),
        (["Nice bed."], [(5, 8)], "term or a"),
        (["Nice bed."], [[(5, 80)]], "not inside"),
        (["Nice bed."], [[(4, 5)]], "holds no word"),
        ([None], [["bed"]], "must be a string"),
        (["bed " * 300_000], [["bed"]], "over the limit"),
        (["Nice bed."], None, "cannot find them"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(analyzer, texts, aspects, message):
    with pytest.raises(AbsaError, match=message):
        analyzer.predict(texts, aspects)
