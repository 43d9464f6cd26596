"""The layers that the models are built from. All are serialisable and take explicit masks."""

from keras_absa.layers.aspect_attention import AspectAttention
from keras_absa.layers.aspect_distance import AspectDistance
from keras_absa.layers.aspect_mask import AspectMask
from keras_absa.layers.aspect_words import AspectWords
from keras_absa.layers.bi_gru import BiGRU
from keras_absa.layers.correction_add import CorrectionAdd
from keras_absa.layers.dependency_graph import DependencyGraph
from keras_absa.layers.graph_conv import GraphConv
from keras_absa.layers.interactive_attention import InteractiveAttention
from keras_absa.layers.masked_mean import MaskedMean
from keras_absa.layers.per_aspect import PerAspect
from keras_absa.layers.position_weight import PositionWeight
from keras_absa.layers.weighted_sum import WeightedSum

__all__ = [
    "AspectAttention",
    "AspectDistance",
    "AspectMask",
    "AspectWords",
    "BiGRU",
    "CorrectionAdd",
    "DependencyGraph",
    "GraphConv",
    "InteractiveAttention",
    "MaskedMean",
    "PerAspect",
    "PositionWeight",
    "WeightedSum",
]
