"""Figures that several analyses report."""

from collections.abc import Collection, Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_BINS = 10


class Agreement(NamedTuple):
    f1: float
    precision: float
    recall: float


def agreement(true: Iterable[Collection[Hashable]], found: Iterable[Collection[Hashable]]) -> Agreement:
    """Summed over the texts."""
    pairs = [(set(wanted), set(given)) for wanted, given in zip(true, found, strict=True)]
    right = sum(len(wanted & given) for wanted, given in pairs)
    wanted, given = (sum(len(pair[side]) for pair in pairs) for side in (0, 1))
    return Agreement(2 * right / max(wanted + given, 1), right / max(given, 1), right / max(wanted, 1))


def calibration_error(chances: NDArray[Any], outcomes: NDArray[Any]) -> float:
    """The mean gap between a chance and how often it came true, over ten bins."""
    bins = np.minimum(chances * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, chances - outcomes)).sum() / len(outcomes))
