"""Everything that decides how a model is built and trained."""

from dataclasses import dataclass, field

# Stands in `Settings.encoders` for whatever `Settings.vectors` names.
VECTORS = "vectors"

Option = bool | int | float | str


@dataclass(frozen=True)
class Stage:
    """One run of the optimiser."""

    epochs: int
    batch_size: int  # In aspects; a sentence without any counts as one.
    learning_rate: float
    encoder_rate: float = 0.0  # For a transformer's layers; 0 freezes them.
    frozen: float = 0.0  # The share of a transformer's layers, from the bottom, that stay fixed.
    decay: bool = True  # Warm up over a tenth of the steps, then fall linearly to zero.
    l2: float = 0.0
    consistency: float = 0.0  # Weighs how far two dropout passes over an aspect disagree.
    branch_loss: float = 0.0  # Weighs each branch's own cross-entropy, beside the ensemble's.
    stacking: bool = False  # At the end, refit an ensemble's weights on the validation data.
    averaging: float = 0.0  # The share of earlier epochs in the weights that are validated.


@dataclass(frozen=True)
class Settings:
    model: str
    encoders: tuple[str, ...]
    stage: Stage
    options: dict[str, Option] = field(default_factory=dict)  # The model function's keywords.
    encoder_stage: Stage | None = None  # Fine-tunes each transformer first, under a plain head.
    vectors: str = "en_core_web_lg"
    parser: str | None = None
    extracts: bool = False
    whole_words: int = 48  # A text this short is read whole, not sentence by sentence.
    init: str | None = None
    all_marked: bool = False  # With `init`: unmarked words are not aspects.
    reuse_encoders: str | None = None
    precision: str = "auto"
    seed: int = 1
