"""Sends a document to the cluster of documents most like it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from zhangfa.roles.features.hashing import EDGE_HASHES
from zhangfa.roles.vocabulary import Encoded, Vocabulary

Vector = NDArray[np.float64]
_OPENING_LINES = 12


def profile(encoded: Encoded, vocabulary: Vocabulary) -> Vector:
    """Format and content: which features the document has and how often, and those of its opening."""
    opening = slice(_OPENING_LINES)
    counts = np.bincount(encoded.features.ravel(), minlength=vocabulary.feature_count)
    parts = [
        counts > 0,
        np.sqrt(counts / len(encoded.features)),
        np.bincount(encoded.features[opening].ravel(), minlength=vocabulary.feature_count) > 0,
        np.bincount(encoded.text[opening, EDGE_HASHES:].ravel(), minlength=vocabulary.text_count) > 0,
    ]
    return np.concatenate([part[1:] / (np.square(part[1:]).sum() ** 0.5 or 1) for part in parts])


@dataclass(frozen=True, slots=True)
class Clusters:
    axes: Vector
    offsets: Vector
    """With `axes`, the projection of a profile to the few dimensions in which clusters are sought."""
    centres: Vector
    radius: float
    """A document further than this from every centre is unlike any cluster."""
    types: tuple[str, ...]

    def place(self, document: Vector) -> Vector:
        # Not `@`: waking BLAS's threads takes far longer than this product.
        point: Vector = np.einsum("ij,j", self.axes, document) + self.offsets
        return point

    def nearest(self, document: Vector) -> int | None:
        distances = np.linalg.norm(self.centres - self.place(document), axis=1)
        return int(distances.argmin()) if distances.min() <= self.radius else None
