"""The multi-feature tagger (MFSFM), which finds keywords and entities."""

from zhangfa.analyses.compare.tagger.model import Tagger, open_tagger, tagger_bytes
from zhangfa.analyses.compare.tagger.network import Layers
from zhangfa.analyses.compare.tagger.scoring import evaluate_tagger
from zhangfa.analyses.compare.tagger.spans import KEYWORD, Span
from zhangfa.analyses.compare.tagger.training import train_tagger

__all__ = [
    "KEYWORD",
    "Layers",
    "Span",
    "Tagger",
    "evaluate_tagger",
    "open_tagger",
    "tagger_bytes",
    "train_tagger",
]
