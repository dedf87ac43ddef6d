"""How alike two sentences are, by a Siamese LSTM with Manhattan distance."""

from zhangfa.analyses.summarize.likeness.model import Likeness, likeness, likeness_bytes, open_likeness
from zhangfa.analyses.summarize.likeness.pairs import evaluate_likeness
from zhangfa.analyses.summarize.likeness.training import train_likeness

__all__ = ["Likeness", "evaluate_likeness", "likeness", "likeness_bytes", "open_likeness", "train_likeness"]
