"""Fills a transformer from a checkpoint of XLNet, for which KerasHub has no converter."""

from pathlib import Path

import h5py
import keras
import numpy as np
from safetensors.numpy import load_file

from keras_absa.encoders.pretrained.hub import H5_FILE, SAFETENSORS_FILE
from keras_absa.encoders.pretrained.transformer import Block, Transformer

# TensorFlow's names for what PyTorch calls a weight or a bias.
_H5_NAMES = {"kernel": "weight", "gamma": "weight", "beta": "bias"}


def load_weights(transformer: Transformer, folder: Path) -> None:
    if (folder / SAFETENSORS_FILE).is_file():
        stored = load_file(folder / SAFETENSORS_FILE)
    else:
        stored = _read_h5(folder / H5_FILE)
    tensors = {name.removeprefix("transformer."): tensor for name, tensor in stored.items()}
    transformer.embeddings[0].set_weights([tensors["word_embedding.weight"]])
    for index, block in enumerate(transformer.blocks):
        prefix = f"layer.{index}."
        _load_block(block, {name.removeprefix(prefix): tensor for name, tensor in tensors.items()})


def _read_h5(path: Path) -> dict[str, np.ndarray]:
    """Returns the weights under the names, and in the layout, that they have in safetensors."""
    tensors = {}

    def read(path: str, item: h5py.Dataset | h5py.Group) -> None:
        # Such as "transformer/tfxl_net_lm_head_model/transformer/layer_._0/ff/layer_1/kernel:0".
        if isinstance(item, h5py.Dataset):
            local_path = path.rpartition("transformer/")[2].removesuffix(":0")
            *owners, name = local_path.replace("_._", "/").split("/")
            tensor = item[()].T if name == "kernel" else item[()]
            tensors[".".join([*owners, _H5_NAMES.get(name, name)])] = tensor

    with h5py.File(path) as file:
        file.visititems(read)
    return tensors


def _load_block(block: Block, tensors: dict[str, np.ndarray]) -> None:
    # The segment weights are left out: within one segment they shift all scores alike.
    attention = block.attention
    query, key, value, output, distance = (
        tensors[f"rel_attn.{name}"].reshape(attention.hidden_dim, -1) for name in "qkvor"
    )
    attention.set_weights(
        [
            tensors["rel_attn.r_w_bias"][:, None],
            tensors["rel_attn.r_r_bias"][:, None],
            np.hstack([query, key, value]),
            output.T,
            distance,
        ]
    )
    sources: list[tuple[keras.Layer, str]] = [
        (block.attention_norm, "rel_attn.layer_norm"),
        (block.expand, "ff.layer_1"),
        (block.contract, "ff.layer_2"),
        (block.output_norm, "ff.layer_norm"),
    ]
    for layer, name in sources:
        layer.set_weights([tensors[f"{name}.weight"].T, tensors[f"{name}.bias"]])
