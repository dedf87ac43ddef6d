"""Fits the linear members, and the weights that mix all members into honest probabilities."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from zhangfa.analyses.classify.model import Linear, Mix
from zhangfa.analyses.classify.terms import Terms
from zhangfa.analyses.text.vectors import Matrix

Labels = NDArray[np.intp]
_SHRINKAGE = 0.3
_RESTRAINT = 0.1
_MOST_NOISE = 0.5
_KNEES = (2, 30)


def term_matrix(terms: Terms, texts: Sequence[str]) -> Any:
    columns, values = zip(*map(terms.weigh, texts), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    return sparse.csr_matrix(
        (np.concatenate(values), np.concatenate(columns), starts), (len(texts), len(terms.keys))
    )


def fit_linear(rows: Any, labels: Labels) -> Linear:
    """Every category must occur."""
    return _support_vectors(rows, labels) if sparse.issparse(rows) else _discriminant(rows, labels)


def apply_linear(linear: Linear, rows: Any) -> Matrix:
    return np.asarray(rows @ linear.weights.T + linear.bias, np.float32)


def fit_mix(scores: Mapping[str, Matrix], labels: Labels) -> Mix:
    """By the likelihood of held-out examples. However many are right, the next may not be."""
    spreads = [max(float(np.std(rows - rows.mean(1, keepdims=True))), 1e-9) for rows in scores.values()]

    def mix_of(point: NDArray[Any]) -> Mix:
        return Mix(
            dict(zip(scores, map(float, point[2:] / spreads), strict=True)), float(point[0]), float(point[1])
        )

    def loss(point: NDArray[Any]) -> float:
        chances = mix_of(point).probabilities(scores)[np.arange(len(labels)), labels]
        return float(-np.log(chances).sum() + _RESTRAINT * point[2:] @ point[2:]) / len(labels)

    least_noise = 1 / (len(labels) + 2)
    bounds = [(least_noise, _MOST_NOISE), _KNEES, *[(1e-3, None)] * len(scores)]
    return mix_of(optimize.minimize(loss, [least_noise, 4, *[1] * len(scores)], bounds=bounds).x)


def _support_vectors(rows: Any, labels: Labels) -> Linear:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        machine = LinearSVC(dual=True, random_state=0).fit(rows, labels)
    weights, bias = machine.coef_, machine.intercept_
    if len(weights) == 1:
        weights, bias = np.vstack([-weights, weights]), np.hstack([-bias, bias])
    return Linear(weights.astype(np.float32), bias.astype(np.float32))


def _discriminant(rows: Matrix, labels: Labels) -> Linear:
    """One covariance for all, shrunk, which needs far fewer examples than a regression of this width."""
    centre, spread = rows.mean(0), np.maximum(rows.std(0), 1e-6)
    standard = ((rows - centre) / spread).astype(np.float64)
    means = np.stack([standard[labels == category].mean(0) for category in range(labels.max() + 1)])
    residuals = standard - means[labels]
    covariance = residuals.T @ residuals / len(rows)
    level = max(covariance.trace() / len(covariance), 1e-3)
    weights = np.linalg.solve(
        (1 - _SHRINKAGE) * covariance + _SHRINKAGE * level * np.eye(len(covariance)), means.T
    ).T
    bias = -0.5 * (weights * means).sum(1) - weights @ (centre / spread)
    return Linear((weights / spread).astype(np.float32), bias.astype(np.float32))
