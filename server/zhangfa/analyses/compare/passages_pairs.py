"""Which sentences of two documents say the same. Each is tried against a few others, never against all."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zhangfa.analyses.compare.passages_grams import Grams, Indexes, grams_of, letters_of

_Floats = NDArray[np.float64]
_RELATED = 0.36
"""A pair below this likeness is nothing, even between two good ones."""
_PLACES_TRIED, _SENTENCES_TRIED = 3, 3
_CONTAINED_FROM = 14
"""A shorter sentence may lie within a longer one by chance."""


class Pair(NamedTuple):
    a: int
    b: int
    likeness: float


def like_sentences(a: Sequence[str], b: Sequence[str]) -> tuple[list[Pair], list[int], list[int]]:
    """In order, the pairs that are the best for one of their two; and each sentence's length in letters."""
    letters = letters_of([*a, *b])
    count, split = len(a) + len(b), len(a)
    lengths = np.bincount(letters.texts, minlength=count)
    triples = _presence(grams_of(letters, 3), count)
    left, right = _candidates(triples[:split], triples[split:])
    back_right, back_left = _candidates(triples[split:], triples[:split])
    keys = np.unique(np.concatenate([left * count + right, back_left * count + back_right]) + split)
    left, right = np.divmod(keys, max(count, 1))
    can_contain = np.minimum(lengths[left], lengths[right]) >= _CONTAINED_FROM
    singles, doubles = (
        _likeness(_presence(grams_of(letters, size), count), split, left, right, can_contain)
        for size in (1, 2)
    )
    likeness = (singles + doubles) / 2
    related = likeness >= _RELATED
    keys, left, right, likeness = keys[related], left[related], right[related], likeness[related]
    # Of a sentence's repeats, the one is meant whose neighbours match too.
    merit = likeness + 0.1 * np.isin(keys - count - 1, keys) + 0.1 * np.isin(keys + count + 1, keys)
    merit -= 1e-6 * np.abs(left / max(split, 1) - (right - split) / max(len(b), 1))
    best = (_ranks(left, merit) == 0) | (_ranks(right, merit) == 0)
    columns = left[best].tolist(), (right[best] - split).tolist(), likeness[best].clip(max=1).tolist()
    return list(map(Pair, *columns)), lengths[:split].tolist(), lengths[split:].tolist()


def _presence(grams: Grams, count: int) -> sparse.csr_array:
    """Sentences by grams."""
    known, columns = np.unique(grams.hashes, return_inverse=True)
    shape = count, len(known) + 1
    matrix = sparse.csr_array((np.ones(len(columns)), (grams.texts, columns)), shape=shape)
    matrix.data[:] = 1
    return matrix


def _candidates(a: sparse.csr_array, b: sparse.csr_array) -> tuple[Indexes, Indexes]:
    """The nth sentence of `a` with some gram votes for the few of `b` about its nth; rare ones count most."""
    a, b = a.tocsc(), b.tocsc()
    in_a, in_b = np.diff(a.indptr).astype(np.int64), np.diff(b.indptr).astype(np.int64)
    grams = np.repeat(np.arange(len(in_a)), in_a)
    nth = np.arange(len(grams)) - a.indptr[grams]
    first = (nth * in_b[grams] // in_a[grams] - 1).clip(0, (in_b[grams] - _PLACES_TRIED).clip(0))
    places = first[:, None] + np.arange(_PLACES_TRIED)
    voters, tries = np.nonzero(places < in_b[grams, None])
    grams = grams[voters]
    voted = b.indices[b.indptr[grams] + places[voters, tries]]
    weights = 1 / np.maximum(in_a, in_b)[grams]
    votes = sparse.csr_array((weights, (a.indices[voters], voted)), shape=(a.shape[0], b.shape[0])).tocoo()
    top = _ranks(votes.row, votes.data) < _SENTENCES_TRIED
    return votes.row[top].astype(np.int64), votes.col[top].astype(np.int64)


def _likeness(
    grams: sparse.csr_array, split: int, left: Indexes, right: Indexes, can_contain: NDArray[np.bool_]
) -> _Floats:
    """The share of grams in common. What a document says all the time, such as its subject, weighs less."""
    uses = np.maximum(grams[:split].sum(axis=0), grams[split:].sum(axis=0))
    weights = 1 / (1 + np.log(uses.clip(1)))
    sizes = grams @ weights
    common = grams[left].multiply(grams[right]) @ weights
    smaller, mean = np.minimum(sizes[left], sizes[right]), (sizes[left] + sizes[right]) / 2
    # A sentence that was split or joined lies within the other; the discount keeps chance out.
    likeness: _Floats = np.maximum(common / mean, can_contain * 0.85 * (common / smaller) ** 1.5)
    return likeness


def _ranks(groups: Indexes, merit: _Floats) -> Indexes:
    """From 0 for the best of each group."""
    order = np.lexsort((-merit, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks
