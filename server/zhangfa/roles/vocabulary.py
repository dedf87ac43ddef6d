"""Which feature values and text hashes a model knows, and a document in those terms."""

from collections.abc import Mapping, Sequence
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhangfa.roles.features import Features
from zhangfa.roles.features.columns import Value
from zhangfa.roles.features.hashing import BUCKETS


class Encoded(NamedTuple):
    """One row per line. Id 0 is whatever the model does not know."""

    features: NDArray[np.int32]
    text: NDArray[np.int32]
    groups: NDArray[np.int64]


class Vocabulary:
    def __init__(self, values: Mapping[str, Sequence[Value]], text_hashes: NDArray[np.int32]) -> None:
        self.values = values
        """The selected values of each column."""
        self.text_hashes = text_hashes
        ids = count(1)
        self._feature_ids = {name: {value: next(ids) for value in kept} for name, kept in values.items()}
        self.feature_count = next(ids)
        self.text_count = 1 + len(text_hashes)
        self._text_ids = np.zeros(BUCKETS, dtype=np.int32)
        self._text_ids[text_hashes] = np.arange(1, self.text_count)

    def encode(self, found: Features) -> Encoded:
        columns = [
            list(map(ids.get, found.columns[name], repeat(0))) for name, ids in self._feature_ids.items()
        ]
        features = np.array(columns, dtype=np.int32).reshape(len(columns), len(found.lines))
        return Encoded(features.T, self._text_ids[found.text], found.groups)
