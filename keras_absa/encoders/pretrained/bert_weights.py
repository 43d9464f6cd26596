"""Fills a transformer from a checkpoint of BERT or its kin, which KerasHub converts."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import keras
import numpy as np
from keras_hub.src.utils.transformers import convert_bert, convert_distilbert, convert_xlm_roberta
from safetensors.numpy import load_file

from keras_absa.encoders.pretrained.hub import SAFETENSORS_FILE
from keras_absa.encoders.pretrained.transformer import Block, Transformer

# The converter for RoBERTa drops its segment embedding; that for XLM-R, the same network, does not.
CONVERTERS = {
    "bert": convert_bert,
    "distilbert": convert_distilbert,
    "roberta": convert_xlm_roberta,
    "xlm-roberta": convert_xlm_roberta,
}


class _Checkpoint:
    """Feeds KerasHub's converters. Their own reader fails on a model saved without its head."""

    def __init__(self, folder: Path, prefix: str) -> None:
        self.prefix = prefix
        tensors = load_file(folder / SAFETENSORS_FILE)
        self.tensors = {name.removeprefix(prefix): tensor for name, tensor in tensors.items()}

    def get_tensor(self, name: str) -> np.ndarray:
        return self.tensors[name.removeprefix(self.prefix)].astype("float32", copy=False)

    def port_weight(
        self, keras_variable: keras.Variable, hf_weight_key: str, hook_fn: Callable | None = None
    ) -> None:
        if hf_weight_key.startswith("pooler."):  # Unused here, and many checkpoints have none.
            return
        tensor = self.get_tensor(hf_weight_key)
        keras_variable.assign(hook_fn(tensor, keras_variable.shape) if hook_fn else tensor)


def load_weights(transformer: Transformer, folder: Path, config: dict[str, Any]) -> None:
    family = config["model_type"]
    converter = CONVERTERS[family]
    settings = converter.convert_backbone_config(config)
    if family == "bert":
        settings["num_segments"] = config["type_vocab_size"]
    source = converter.backbone_cls(**settings, dtype="float32")
    checkpoint = _Checkpoint(folder, prefix=family.removeprefix("xlm-") + ".")
    converter.convert_weights(source, checkpoint, config)

    if family == "bert":
        # Every token is in the first segment, so its embedding folds into the positions.
        positions = source.position_embedding.get_weights()[0]
        positions += source.segment_embedding.get_weights()[0][0]
    else:
        positions = source.embeddings.position_embedding.get_weights()[0]
    transformer.embeddings[0].set_weights(
        [source.token_embedding.embeddings, positions, *source.embeddings_layer_norm.weights]
    )
    for block, encoder in zip(transformer.blocks, source.transformer_layers, strict=True):
        _load_block(block, encoder)


def _load_block(block: Block, encoder: keras.Layer) -> None:
    attention, hidden_dim = encoder._self_attention_layer, block.attention.hidden_dim
    inputs = [attention.query_dense, attention.key_dense, attention.value_dense]
    block.attention.set_weights(
        [
            np.hstack([dense.kernel.numpy().reshape(hidden_dim, -1) for dense in inputs]),
            np.hstack([dense.bias.numpy().ravel() for dense in inputs]),
            attention.output_dense.kernel.numpy().reshape(-1, hidden_dim),
            attention.output_dense.bias,
        ]
    )
    block.attention_norm.set_weights(encoder._self_attention_layer_norm.weights)
    block.expand.set_weights(encoder._feedforward_intermediate_dense.weights)
    block.contract.set_weights(encoder._feedforward_output_dense.weights)
    block.output_norm.set_weights(encoder._feedforward_layer_norm.weights)
