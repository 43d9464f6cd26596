import functools
import json
import subprocess
import sys
import threading

import pytest
import urllib3

import keras_absa
from keras_absa.errors import AbsaError
from keras_absa.serving.session import Session
from tests.inference.server_double import ServerDouble
from tests.reviews import SPANS, TEXTS

QUESTION = ["The bed was poor."], [["bed"]]


@pytest.fixture(scope="module")
def session_of(trained):
    return functools.cache(lambda name: Session(trained(name)))


@pytest.fixture
def server(session_of):
    with ServerDouble() as double:
        double.versions[1] = session_of("joint")
        threading.Thread(target=double.serve_forever, args=[0.01]).start()
        yield double
        double.shutdown()


def answers(results):
    return [
        [(a.start, a.end, a.sentiment, pytest.approx(a.confidence, abs=1e-5)) for a in r.aspects]
        for r in results
    ]


@pytest.mark.parametrize(("name", "spans"), [("joint", None), ("ec", [[]] * 64 + SPANS * 3)])
def test_answers_as_the_analyzer_does_over_several_batches(
    server, session_of, analyzer_of, name, spans
):
    server.versions = {1: session_of(name)}
    texts = [""] * 64 + TEXTS * 3
    served = keras_absa.connect(server.url).predict(texts, spans)
    assert answers(served) == answers(analyzer_of(name).predict(texts, spans))
    assert sum(len(result.aspects) for result in served) > 60


def test_the_row_format(server):
    body = {"instances": [{"text": "The bed was poor.", "aspect": term} for term in ("bed", "tea")]}
    rows = urllib3.request("POST", f"{server.url}:predict", json=body).json()["predictions"]
    assert [(row["found"], row["sentiment"]) for row in rows] == [(True, "negative"), (False, "")]


def test_follows_a_roll_out_unless_pinned(server, session_of):
    client = keras_absa.connect(server.url)
    assert client.predict(QUESTION[0])[0].aspects
    server.versions[2] = session_of("mi_bigru")
    with pytest.raises(AbsaError, match="mi_bigru model judges"):
        client.predict(QUESTION[0])
    assert keras_absa.connect(f"{server.url}/versions/1").predict(QUESTION[0])[0].aspects


def test_retries_an_overloaded_or_stalled_server(server):
    server.faults = [None, 503, 2.0]
    [result] = keras_absa.connect(server.url, timeout=1.5).predict(*QUESTION)
    assert result.aspects[0].sentiment == "negative" and not server.faults


def test_passes_on_an_error_without_retrying(server):
    server.faults = [None, 400, 400]
    with pytest.raises(AbsaError, match="400: made to fail"):
        keras_absa.connect(server.url).predict(*QUESTION)
    assert server.faults.pop() == 400
    with pytest.raises(AbsaError, match="Servable not found"):
        keras_absa.connect(server.url + "x").predict(*QUESTION)


def test_gives_up_after_its_timeout(server):
    server.faults = [0.5]
    with pytest.raises(AbsaError, match=r"No answer from .* timed out"):
        keras_absa.connect(server.url, timeout=0.1, retries=0).predict(*QUESTION)


def test_a_url_without_a_model():
    with pytest.raises(AbsaError, match="Expected a URL like"):
        keras_absa.connect("localhost:8501")


def test_the_command_parses_for_ec_without_tensorflow(server, session_of):
    server.versions = {1: session_of("ec")}
    code = "import sys, keras_absa.cli.main as m; m.main(); assert 'tensorflow' not in sys.modules"
    command = ["predict", "--json", "--server", server.url, "--aspect", "bed", "The bed was poor."]
    printed = subprocess.check_output([sys.executable, "-c", code, *command])
    assert json.loads(printed)["results"][0]["aspects"][0]["sentiment"] == "negative"
