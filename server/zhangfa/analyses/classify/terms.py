"""TF-IDF over characters and their pairs, with the opening, where the title is, counted again on its own."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.text.vectors import Matrix, unit
from zhangfa.analyses.text.words import fold

_OPENING, _OPENING_WEIGHT = 60, 0.4
_BITS = 21
_CHARACTERS = 0x110000
_UNIT = re.compile(r"[a-z]+|\S")
_IN_OPENING = 1 << 2 * _BITS
_FEWEST_TEXTS = 2
_ENOUGH_TO_PRUNE = 30

Keys = NDArray[np.int64]


class Weighted(NamedTuple):
    columns: NDArray[Any]
    values: Matrix


@dataclass(frozen=True, eq=False)
class Terms:
    keys: Keys
    """Sorted. A key is one or two units, and a flag for the opening."""
    rarity: Matrix

    def weigh(self, text: str) -> Weighted:
        columns, counts = np.unique(self._columns(_occurrences(text)[0]), return_counts=True)
        columns, counts = columns[columns >= 0], counts[columns >= 0]
        values = ((1 + np.log(counts)) * self.rarity[columns]).astype(np.float32)
        opening = self.keys[columns] >= _IN_OPENING
        values[opening], values[~opening] = _OPENING_WEIGHT * unit(values[opening]), unit(values[~opening])
        return Weighted(columns, values)

    def spread(self, text: str, weights: Matrix) -> Matrix:
        """What each character of the text adds to the score that has these weights for the terms."""
        keys, firsts, lasts = _occurrences(text)
        columns = self._columns(keys)
        weighted = self.weigh(text)
        known = columns >= 0
        places = np.searchsorted(weighted.columns, columns[known])
        shares = (weighted.values * weights[weighted.columns])[places] / np.bincount(places)[places] / 2
        added = sum(np.bincount(ends[known], shares, len(text)) for ends in (firsts, lasts))
        return np.asarray(added, np.float32)

    def _columns(self, keys: Keys) -> NDArray[Any]:
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, places, -1)


def collect_terms(texts: Sequence[str], most: int) -> Terms:
    keys, counts = np.unique(
        np.concatenate([np.unique(_occurrences(text)[0]) for text in texts]), return_counts=True
    )
    commonest = np.argsort(-counts, kind="stable")[:most]
    if len(texts) >= _ENOUGH_TO_PRUNE and counts.max() >= _FEWEST_TEXTS:
        commonest = commonest[counts[commonest] >= _FEWEST_TEXTS]
    kept = np.sort(commonest)
    rarity = np.log((1 + len(texts)) / (1 + counts[kept])) + 1
    return Terms(keys[kept], rarity.astype(np.float16).astype(np.float32))


def _occurrences(text: str) -> tuple[Keys, NDArray[Any], NDArray[Any]]:
    """Each term's key, and where its first and last unit start. A unit is a character or a Latin word."""
    units = list(_UNIT.finditer(fold(text)))
    places = np.array([found.start() for found in units], np.intp)
    points = np.array([ord(u) if len(u := found[0]) == 1 else _word_code(u) for found in units], np.int64)
    keys, firsts, lasts = [], [], []
    for end, flag in ((None, 0), (_OPENING, _IN_OPENING)):
        codes, at = points[:end], places[:end]
        keys += [codes | flag, codes[:-1] << _BITS | codes[1:] | flag]
        firsts += [at, at[:-1]]
        lasts += [at, at[1:]]
    return np.concatenate(keys), np.concatenate(firsts), np.concatenate(lasts)


def _word_code(word: str) -> int:
    """One of the numbers that fit a key and are no character's."""
    return _CHARACTERS + zlib.crc32(word.encode()) % ((1 << _BITS) - _CHARACTERS)
