"""Downloads published models, and compares them with `transformers` on PyTorch."""

import numpy as np
import pytest

from keras_absa.encoders.pretrained.backbones import load_backbone
from keras_absa.encoders.pretrained.hub import locate
from keras_absa.encoders.pretrained.tokenizers import load_tokenizer
from tests.encoders.pretrained.references import (
    AWKWARD_TEXTS,
    SENTENCES,
    reference_states,
    reference_tokenizer,
)

NAMES = [
    "bert-base-uncased",
    "distilbert-base-uncased",
    "roberta-base",
    "sentence-transformers/all-MiniLM-L6-v2",
    "xlm-roberta-base",
]
pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", NAMES)]


def test_ids_match_transformers(name):
    folder = locate(name)
    tokenizer, texts = load_tokenizer(folder), SENTENCES + AWKWARD_TEXTS
    ids = [tokenizer.prefix + row + tokenizer.suffix for row in tokenizer(texts)[0].to_list()]
    assert ids == reference_tokenizer(folder)(texts).input_ids


def test_hidden_states_match_transformers(name, record_property):
    pytest.importorskip("torch")
    folder = locate(name)
    reference = reference_states(folder)
    states = load_backbone(folder)(reference["token_ids"], reference["padding_mask"]).numpy()
    error = np.abs(states[reference["padding_mask"]] - reference["states"]).max()
    record_property("error", error)
    assert error < 1e-4
