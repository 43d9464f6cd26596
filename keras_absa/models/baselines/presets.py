"""The baselines' presets. `vectors` and `transformer` apply when `--encoders` asks for one."""

from dataclasses import replace

from keras_absa.models.names import BERT
from keras_absa.settings import VECTORS, Option, Settings, Stage

FINE_TUNING = Stage(3, batch_size=32, learning_rate=1e-3, encoder_rate=6e-5, frozen=0.34)


def _on_vectors(model: str, epochs: int, rate: float = 0.005, **options: Option) -> Settings:
    """MI-biGRU's schedule, L2 and weight averaging."""
    stage = Stage(epochs, batch_size=64, learning_rate=rate, l2=3e-5, averaging=0.7)
    return Settings(model, (VECTORS,), stage, {"hidden_dim": 128, "dropout": 0.5} | options)


def _fine_tuned(settings: Settings) -> Settings:
    options = settings.options | {"dropout": 0.1}
    return replace(settings, encoders=(BERT,), stage=FINE_TUNING, options=options)


ASGCN = replace(_on_vectors("asgcn", 10, graph_layers=2), parser="en_core_web_sm")
MGAN = _on_vectors("mgan", 10)
SPC = _on_vectors("spc", 10)

BASELINES: dict[str, dict[str, Settings]] = {
    "lstm": {"default": _on_vectors("lstm", 16)},
    "ae_lstm": {"default": _on_vectors("ae_lstm", 16)},
    "atae_lstm": {"default": _on_vectors("atae_lstm", 16)},
    "ian": {"default": _on_vectors("ian", 16)},
    "memnet": {"default": _on_vectors("memnet", 16, rate=0.003, hops=3, dropout=0.3)},
    "pban": {"default": _on_vectors("pban", 12, smooth_position=True)},
    "asgcn": {"default": ASGCN, "transformer": _fine_tuned(ASGCN)},
    "mgan": {"default": MGAN, "transformer": _fine_tuned(MGAN)},
    "spc": {"default": _fine_tuned(SPC), "vectors": SPC},
}
