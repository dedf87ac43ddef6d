"""A feature is a column: one value per line, from a small set that holds no word of any document."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import repeat

Value = int | str
Columns = dict[str, Sequence[Value]]

COUNTS = (0, 1, 2, 3, 5, 8, 14, 30)
SHARES = (0.0, 0.1, 0.3, 0.6, 0.9)


def binned(values: Iterable[float], edges: Sequence[float]) -> list[int]:
    """Each value's bin; a value equal to an edge falls in the bin below it."""
    return list(map(bisect_left, repeat(edges), values))
