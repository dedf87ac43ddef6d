"""Texts as one run of characters without white space, each with its features."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.text.vectors import Matrix, word_vectors
from zhangfa.analyses.text.words import sentence_spans, tag

Indexes = NDArray[np.int64]
LONGEST = 100
"""A sentence of more characters is read in pieces."""
_LONG_WORD = 4
POSITIONS = 1 + _LONG_WORD**2
_PAUSES = [ord(sign) for sign in ",;:.。"]
_USUAL_RARITY, _RARITY_SPREAD = 5, 2


@dataclass(frozen=True, eq=False)
class Reading:
    """The first five have an item for each character."""

    codes: Indexes
    words: Indexes
    """Rows of `parts` and `vectors`."""
    positions: Indexes
    """How far from each end of its word, counted from 1."""
    owners: Indexes
    """Which text."""
    offsets: Indexes
    """Where in that text."""
    parts: list[str]
    vectors: Matrix
    """Each distinct word's shared vector and rarity."""
    cuts: Indexes
    """Where each piece begins, and the last one ends."""
    texts: int

    @property
    def pairs(self) -> Indexes:
        """A number for each character together with the next of its piece."""
        following = np.roll(self.codes, -1)
        following[self.cuts[1:] - 1] = 0
        return self.codes * (sys.maxunicode + 1) + following


def read(texts: Sequence[str]) -> Reading:
    seen: dict[tuple[str, str], int] = {}
    spellings, rows, starts, owners, sentence_ends = [], [], [], [], [0]
    for owner, text in enumerate(texts):
        for start, end in sentence_spans(text):
            words = tag(text[start:end])
            spellings += [word.text for word in words]
            rows += [seen.setdefault(word[:2], len(seen)) for word in words]
            starts += [start + word.start for word in words]
            owners += [owner] * len(words)
            sentence_ends.append(len(rows))
    codes = np.frombuffer("".join(spellings).encode("utf-32-le"), "<u4").astype(np.int64)
    sizes = np.fromiter(map(len, spellings), np.int64)
    edges = np.concatenate([[0], sizes.cumsum()])

    def spread(values: Sequence[int] | Indexes) -> Indexes:
        return np.asarray(values, np.int64).repeat(sizes)

    before = np.arange(len(codes)) - spread(edges[:-1])
    after = spread(sizes) - 1 - before
    positions = 1 + np.minimum(before, _LONG_WORD - 1) * _LONG_WORD + np.minimum(after, _LONG_WORD - 1)
    return Reading(
        codes,
        spread(rows),
        positions,
        spread(owners),
        spread(starts) + before,
        [part for _, part in seen],
        _vectors([word for word, _ in seen]),
        np.array([0, *_piece_ends(edges[sentence_ends].tolist(), np.isin(codes, _PAUSES), after == 0)]),
        len(texts),
    )


def _vectors(words: Sequence[str]) -> Matrix:
    """Scaled so that each number is about 1 in size."""
    shared = word_vectors()
    rarity = (shared.idf(words) - _USUAL_RARITY) / _RARITY_SPREAD
    return np.column_stack([shared.embed(words) * shared.width**0.5, rarity])


def _piece_ends(edges: Sequence[int], pause: NDArray[np.bool_], word_end: NDArray[np.bool_]) -> Iterator[int]:
    for start, end in pairwise(edges):
        while end - start > LONGEST:
            window = slice(start + LONGEST // 3, start + LONGEST)
            fitness = word_end[window] * (1 + pause[window])
            yield (start := window.stop - int(fitness[::-1].argmax()))
        if end > start:
            yield end
