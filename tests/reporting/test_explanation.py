import pytest

import keras_absa
from keras_absa.errors import AbsaError


def test_each_branch_has_attention_and_a_verdict(analyzer_of):
    analyzer = analyzer_of("ec")
    question = ["The battery life was poor."], [["battery life", "wine"]]
    explanation = keras_absa.explain(analyzer, *question)
    [case] = explanation.cases
    assert [word.text for word in case.words if word.in_aspect] == ["battery", "life"]
    assert case.verdict.confidence == analyzer.predict(*question)[0].aspects[0].confidence
    assert len(case.branches) == 3 and explanation.missing == ["wine"]
    for branch in case.branches:
        assert len(branch.attention) == 6 and sum(branch.attention) == pytest.approx(1)
        assert branch.verdict.sentiment in analyzer.labels


def test_text_stays_text(analyzer_of):
    texts, aspects = ["<script>bed</script>"], [["<script>bed", "<img>"]]
    explanation = keras_absa.explain(analyzer_of("mi_bigru"), texts, aspects)
    for html in (explanation.to_html(), explanation._repr_html_()):
        assert "&lt;script&gt;bed" in html
        assert "<script" not in html and "<img" not in html and "http" not in html


def test_a_model_without_attention(analyzer_of):
    with pytest.raises(AbsaError, match="no attention"):
        keras_absa.explain(analyzer_of("joint"), ["Nice bed."], [["bed"]])
