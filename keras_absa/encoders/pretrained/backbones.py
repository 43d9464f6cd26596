"""Makes a transformer from a pretrained model's folder, or again from its config."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from keras_absa.encoders.pretrained.hub import read_family
from keras_absa.encoders.pretrained.transformer import Architecture, Transformer
from keras_absa.errors import AbsaError


def load_backbone(folder: Path, dropout: float = 0.1) -> Transformer:
    """Returns the model in a folder from `locate`, under the global dtype policy."""
    # These take seconds to import, which a trained model does not need to spend.
    from transformers import AutoConfig

    from keras_absa.encoders.pretrained import bert_weights

    read_family(folder)
    config = AutoConfig.from_pretrained(folder)
    backbone = Transformer(asdict(_bert_architecture(config, dropout)))
    try:
        bert_weights.load_weights(backbone, folder, config.to_dict())
    except (OSError, KeyError, ValueError, SafetensorError) as error:
        raise AbsaError(f"The weights in {folder} are damaged: {error!r}") from error
    return backbone


def backbone_config(layer: Transformer) -> dict[str, Any]:
    """Returns the architecture as JSON values, with no path and no dtype policy."""
    return asdict(layer.architecture)


def rebuild_backbone(config: dict[str, Any]) -> Transformer:
    """Returns a built transformer with blank weights, under the global dtype policy."""
    return Transformer(config)


def _bert_architecture(config: Any, dropout: float) -> Architecture:
    is_distilled = config.model_type == "distilbert"
    reserved_positions = 2 if config.model_type.endswith("roberta") else 0
    return Architecture(
        vocabulary_size=config.vocab_size,
        num_layers=config.num_hidden_layers,
        num_heads=config.num_attention_heads,
        hidden_dim=config.hidden_size,
        intermediate_dim=config.hidden_dim if is_distilled else config.intermediate_size,
        max_tokens=config.max_position_embeddings - reserved_positions,
        epsilon=1e-12 if is_distilled else config.layer_norm_eps,
        dropout=dropout,
        relative_positions=False,
    )
