"""Writes the tiny models and their reference outputs. Needs PyTorch.

Run from the repository's root: python -m tests.encoders.pretrained.make_tiny_models
"""

import json
import shutil
import string
import tempfile
from pathlib import Path

import numpy as np
import sentencepiece
import torch
import transformers
from tokenizers import ByteLevelBPETokenizer

from tests.encoders.pretrained.references import SENTENCES, reference_states
from tests.tiny_models import FAMILIES, tiny_model

CORPUS = [
    *SENTENCES,
    "The food was great and the service was slow.",
    "The battery is good, but the keyboard is bad and the screen is dim.",
    "It's sooooo goooood!!!! The pizza and the wine were not awful ---- hahaha aaaa",
]
CHARACTERS = string.ascii_letters + string.digits + string.punctuation + "éß’"


def word_piece(tokenizer_class, lowercase):
    words = sorted({word for text in CORPUS for word in text.lower().split() if word.isalpha()})
    letters = [letter for letter in CHARACTERS if not (lowercase and letter.isupper())]
    endings = [f"##{ending}" for ending in [*filter(str.isalnum, letters), "ing", "er", "oo"]]
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces = dict.fromkeys([*special, *letters, *endings, *words])
    ids = {piece: index for index, piece in enumerate(pieces)}
    return tokenizer_class(vocab=ids, do_lower_case=lowercase)


def byte_pair():
    trainer = ByteLevelBPETokenizer(add_prefix_space=True)
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    trainer.train_from_iterator(CORPUS, vocab_size=340, min_frequency=1, special_tokens=special)
    model = json.loads(trainer.to_str())["model"]
    merges = [tuple(pair) for pair in model["merges"]]
    return transformers.RobertaTokenizer(vocab=model["vocab"], merges=merges)


def sentence_piece(tokenizer_class, **options):
    """Trains a model and has `transformers` convert it, as a publisher does."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The usual rules fill 240 KB, so a few stand in for them.
        (folder / "rules.tsv").write_text("2026\t2E 2E 2E\nFB01\t66 69\n200B\t20\n200D\t20\n7\t\n")
        with (folder / tokenizer_class.vocab_files_names["vocab_file"]).open("wb") as file:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter([*CORPUS, *CORPUS, " ".join(CHARACTERS)]),
                model_writer=file,
                vocab_size=150,
                hard_vocab_limit=False,
                character_coverage=1.0,
                normalization_rule_tsv=str(folder / "rules.tsv"),
                minloglevel=2,
                **options,
            )
        return tokenizer_class.from_pretrained(folder)


def make(family):
    """Returns a tokenizer and a model. The models differ in their heads, as real ones do."""
    sizes = {"num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    roberta = {"max_position_embeddings": 514, "type_vocab_size": 1, "layer_norm_eps": 1e-5}
    match family:
        case "bert":
            tokenizer = word_piece(transformers.BertTokenizer, lowercase=True)
            model_class = transformers.BertForMaskedLM
            settings = {"hidden_size": 16, **sizes}
        case "distilbert":
            tokenizer = word_piece(transformers.DistilBertTokenizer, lowercase=False)
            model_class = transformers.DistilBertModel
            settings = {"dim": 20, "n_layers": 2, "n_heads": 4, "hidden_dim": 30}
        case "roberta":
            tokenizer = byte_pair()
            model_class = transformers.RobertaModel
            settings = {"hidden_size": 24, **sizes, **roberta}
        case "xlm-roberta":
            tokenizer = sentence_piece(transformers.XLMRobertaTokenizer)
            model_class = transformers.XLMRobertaForMaskedLM
            settings = {"hidden_size": 28, **sizes, **roberta}
        case "xlnet":
            control = ["<cls>", "<sep>", "<pad>", "<mask>", "<eod>", "<eop>"]
            tokenizer = sentence_piece(transformers.XLNetTokenizer, control_symbols=control)
            model_class = transformers.XLNetLMHeadModel
            settings = {"d_model": 32, "n_layer": 2, "n_head": 4, "d_inner": 40}
    return tokenizer, model_class(model_class.config_class(vocab_size=len(tokenizer), **settings))


def main():
    for family in FAMILIES:
        torch.manual_seed(0)
        tokenizer, model = make(family)
        # Large noise everywhere, so that a misplaced bias or an approximate GELU shows.
        for parameter in model.parameters():
            parameter.data += 0.2 * torch.randn_like(parameter)
        folder = tiny_model(family)
        shutil.rmtree(folder, ignore_errors=True)
        model.half().save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
        np.savez_compressed(folder / "reference.npz", **reference_states(folder))


if __name__ == "__main__":
    main()
