"""How good the probabilities are, and the TF-IDF baseline to set beside them."""

from collections.abc import Sequence
from itertools import product
from random import Random

import numpy as np
import torch
from numpy.typing import ArrayLike
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from torch import Tensor

from zhangfa.analyses.compare.examples import Row, examples_of
from zhangfa.analyses.compare.model import Comparer
from zhangfa.analyses.compare.pairs import Pairs
from zhangfa.analyses.compare.settings import QUESTIONS, Question
from zhangfa.analyses.compare.tagger import open_tagger
from zhangfa.analyses.compare.training import graph_logits
from zhangfa.analyses.text.scoring import calibration_error
from zhangfa.analyses.text.settings import Method
from zhangfa.analyses.text.vectors import Matrix

_ENOUGH_TO_GUESS = 300


@torch.no_grad()
def pair_chances(
    model: Comparer, pairs: Pairs, method: Method = "auto", *, communities: bool = True
) -> Tensor:
    if method == "published":
        graphs = pairs.graphs(open_tagger(model.tagger), communities)
        chances: Tensor = model.matcher.calibration(graph_logits(model.matcher, graphs))
    else:
        chances = model.committee.calibration(model.committee(pairs.features))
    return chances * torch.tensor([[bool(a.sentences and b.sentences)] for a, b in pairs.readings])


def likelier_question(model: Comparer, rows: Sequence[Row]) -> Question:
    """The one whose probabilities lie nearer to these labels."""
    if not (sample := Random(0).sample(rows, min(len(rows), _ENOUGH_TO_GUESS))):
        return "project"
    pairs = Pairs(examples_of(sample, "project"))
    errors = (pair_chances(model, pairs) - pairs.labels[:, :1]).square().mean(0)
    return QUESTIONS[int(errors.argmin())]


def score_chances(chances: Matrix, rows: Sequence[Row]) -> dict[str, float]:
    """A probability of a half or more says yes."""
    labels = np.array([row.label for row in rows])
    figures = {
        "accuracy": accuracy(chances, labels),
        "f1": float(f1_score(labels, chances >= 0.5, zero_division=0)),
        "calibration_error": calibration_error(chances, labels),
    }
    groups: dict[str | int, tuple[list[float], list[float]]] = {}
    for row, chance in zip(rows, chances.tolist(), strict=True):
        if row.group is not None:
            groups.setdefault(row.group, ([], []))[row.label].append(chance)
    ranked = [yes > no for group in groups.values() for no, yes in product(*group)]
    return figures | ({"ranking_accuracy": float(np.mean(ranked))} if ranked else {})


def accuracy(scores: Matrix, labels: ArrayLike, threshold: float = 0.5) -> float:
    return float(np.equal(scores >= threshold, labels).mean())


def best_threshold(scores: Matrix, labels: ArrayLike) -> float:
    return float(max(np.unique(scores), key=lambda threshold: accuracy(scores, labels, threshold)))


def tfidf_accuracy(train: Sequence[Row], dev: Sequence[Row], test: Sequence[Row]) -> float:
    """The cosine over characters and their pairs. Terms come from `train`, and the threshold from `dev`."""
    texts = list(dict.fromkeys(text for row in train for text in (row.a, row.b)))
    vectorizer = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), sublinear_tf=True, min_df=2)
    vectorizer.fit([*texts, " ", " "])  # never an empty vocabulary

    def cosines(rows: Sequence[Row]) -> Matrix:
        distinct, places = np.unique(np.array([(row.a, row.b) for row in rows], object), return_inverse=True)
        vectors, (a, b) = vectorizer.transform(distinct), places.reshape(-1, 2).T
        return np.asarray(vectors[a].multiply(vectors[b]).sum(1), np.float32).ravel()

    threshold = best_threshold(cosines(dev), [row.label for row in dev])
    return accuracy(cosines(test), [row.label for row in test], threshold)
