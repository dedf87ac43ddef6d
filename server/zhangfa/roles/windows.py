"""A network reads a document through overlapping windows, which keeps the cost linear."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

WINDOW = 48
MARGIN = 8
"""Lines at each end of a window that only give context when predicting."""


class Windows(NamedTuple):
    lines: NDArray[np.int64]
    """Line positions, one row per window."""
    homes: NDArray[np.int64]
    """For each line, its place in the flattened windows."""


def windows_of(count: int, margin: int) -> Windows:
    # One window is exact for a short document, and hardly slower.
    length = count if count <= WINDOW + 2 * margin else WINDOW
    stride = length if length == count else length - 2 * margin
    starts = (np.arange(0, count, stride) - margin).clip(0, count - length)
    positions = np.arange(count)
    home = positions // stride
    return Windows(starts[:, None] + np.arange(length), home * length + positions - starts[home])
