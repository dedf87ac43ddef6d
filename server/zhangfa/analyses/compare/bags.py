"""Weighted sets of hashed terms, and how much two have in common."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.text.vectors import Matrix


class Bag(NamedTuple):
    keys: NDArray[Any]
    """Sorted."""
    weights: Matrix

    def heaviest(self, most: int) -> "Bag":
        kept = np.sort(np.argsort(-self.weights, kind="stable")[:most])
        return Bag(self.keys[kept], self.weights[kept])

    def within(self, other: "Bag") -> float:
        """The share of its weight that the other has too."""
        return float(self.weights[self._common(other)[0]].sum() / (self.weights.sum() + 1e-9))

    def cosine(self, other: "Bag") -> float:
        here, there = self._common(other)
        sizes = (self.weights @ self.weights) * (other.weights @ other.weights)
        return float(self.weights[here] @ other.weights[there] / (sizes**0.5 + 1e-9))

    def _common(self, other: "Bag") -> tuple[NDArray[Any], NDArray[Any]]:
        places = other.keys.searchsorted(self.keys)
        here = np.flatnonzero(places < len(other.keys))
        here = here[other.keys[places[here]] == self.keys[here]]
        return here, places[here]


def bag_of(keys: NDArray[Any], weights: NDArray[Any] | None = None) -> Bag:
    """A term gets its mean weight, raised by the logarithm of its count."""
    distinct, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
    means = np.bincount(places, weights, len(distinct)) / counts
    return Bag(distinct, (means * (1 + np.log(counts))).astype(np.float32))
