"""Makes a transformer from a pretrained model's folder, or again from its config."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from keras_absa.encoders.pretrained.transformer import Architecture, Transformer
from keras_absa.errors import AbsaError

# XLNet has no limit of its own. This is the length on which it was pretrained.
_XLNET_MAX_TOKENS = 512


def load_backbone(folder: Path, dropout: float = 0.1) -> Transformer:
    """Returns the model in a folder from `locate`, under the global dtype policy."""
    # These take seconds to import, which a trained model does not need to spend.
    from safetensors import SafetensorError

    from keras_absa.encoders.pretrained import bert_weights, published, xlnet_weights

    config = published.read_config(folder)
    backbone = Transformer(asdict(_architecture(config, dropout)))
    try:
        if config.model_type == "xlnet":
            xlnet_weights.load_weights(backbone, folder)
        else:
            bert_weights.load_weights(backbone, folder, config.to_dict())
    except (OSError, KeyError, ValueError, SafetensorError) as error:
        raise AbsaError(
            f"The weights in {folder} are damaged or do not fit its config.json ({error!r}). "
            "Download or save the model again."
        ) from error
    return backbone


def backbone_config(layer: Transformer) -> dict[str, Any]:
    """Returns the architecture as JSON values, with no path and no dtype policy."""
    return asdict(layer.architecture)


def rebuild_backbone(config: dict[str, Any]) -> Transformer:
    """Returns a built transformer with blank weights, under the global dtype policy."""
    return Transformer(config)


def _architecture(config: Any, dropout: float) -> Architecture:
    match config.model_type:
        case "bert":
            intermediate_dim, max_tokens = config.intermediate_size, config.max_position_embeddings
        case "distilbert":
            intermediate_dim, max_tokens = config.hidden_dim, config.max_position_embeddings
        case "xlnet":
            intermediate_dim, max_tokens = config.d_inner, _XLNET_MAX_TOKENS
        case _:  # RoBERTa and XLM-R never use their first two positions.
            intermediate_dim = config.intermediate_size
            max_tokens = config.max_position_embeddings - 2
    return Architecture(
        vocabulary_size=config.vocab_size,
        num_layers=config.num_hidden_layers,
        num_heads=config.num_attention_heads,
        hidden_dim=config.hidden_size,
        intermediate_dim=intermediate_dim,
        max_tokens=max_tokens,
        epsilon=1e-12 if config.model_type == "distilbert" else config.layer_norm_eps,
        dropout=dropout,
        relative_positions=config.model_type == "xlnet",
    )
