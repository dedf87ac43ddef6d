"""How alike the paragraphs of a short stretch are, and what that says of the gap before each."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.discourse.reading import Reading
from zhangfa.analyses.text.vectors import Matrix, unit, word_vectors
from zhangfa.analyses.text.words import is_content

Codes = NDArray[np.int64]
_WINDOWS = (1, 2, 3, 5, 9)
_PARALLEL = 16
"""The opening characters in which paragraphs that stand side by side echo one another."""
_CLAUSE = 40


class Terms(NamedTuple):
    """Of one paragraph: its words, and the character pairs of its whole text and of its parts, as numbers."""

    words: Codes
    rarity: Matrix
    pairs: Codes
    opening: Codes
    closing: Codes
    start: Codes
    meaning: Matrix
    opening_meaning: Matrix


class Likeness(NamedTuple):
    """Cosines, paragraph by paragraph."""

    words: Matrix
    pairs: Matrix
    meaning: Matrix
    opening: Matrix
    """Of the row's first sentence and the column's whole text."""
    closing: Matrix
    opening_meaning: Matrix
    openings: Matrix
    starts: Matrix


def terms_of(reading: Reading) -> Terms:
    vectors = word_vectors()
    words = [word for word in reading.words if is_content(word)]
    rarity = vectors.idf(words)
    weighted = vectors.embed(words) * rarity[:, None]
    start = reading.text[:_PARALLEL]
    return Terms(
        np.array([crc32(word.encode()) for word in words], np.int64),
        rarity,
        _pairs(reading.text),
        _pairs(reading.opening[: 2 * _CLAUSE]),
        _pairs(reading.closing[-2 * _CLAUSE :]),
        np.concatenate([_pairs("\n" + start), _codes(start)]),
        unit(weighted.sum(0)),
        unit(weighted[:8].sum(0)),
    )


def cohesion_of(terms: Sequence[Terms]) -> tuple[Likeness, Matrix]:
    """The likeness, and a row of features for each paragraph."""
    (words,) = _counts([t.words for t in terms], weights=np.concatenate([t.rarity for t in terms]))
    pairs, opening, closing = _counts(*zip(*((t.pairs, t.opening, t.closing) for t in terms), strict=True))
    (starts,) = _counts([t.start for t in terms])
    novelty = [*_novelty(words > 0, words > 0), *_novelty(opening > 0, pairs > 0)]
    novelty += _novelty(closing > 0, pairs > 0)
    rarity = _rarity(pairs)
    pairs, opening, closing = (unit(np.sqrt(counts) * rarity) for counts in (pairs, opening, closing))
    words, starts = (unit(np.sqrt(counts) * _rarity(counts)) for counts in (words, starts))
    meaning, first = (
        unit(rows - 0.9 * rows.mean(0))
        for rows in (np.stack([t.meaning for t in terms]), np.stack([t.opening_meaning for t in terms]))
    )
    products = (words, words), (pairs, pairs), (meaning, meaning), (opening, pairs), (closing, pairs)
    others = (first, meaning), (opening, opening), (starts, starts)
    likeness = np.stack([a @ b.T for a, b in (*products, *others)])
    likeness = np.sign(likeness) * np.sqrt(np.abs(likeness) + 0.01) - 0.1 * np.sign(likeness)
    likeness *= 1 - np.eye(len(terms), dtype=np.float32)
    return Likeness(*likeness), np.concatenate([_around(likeness), np.stack(novelty)]).T.astype(np.float32)


def block_means(likeness: NDArray[Any], *blocks: tuple[Any, Any, Any, Any]) -> list[NDArray[Any]]:
    """Over rows `top:bottom` and columns `left:right`, which may be arrays, leaving out the diagonal."""
    count = likeness.shape[-1]
    sums = np.zeros((*likeness.shape[:-2], count + 1, count + 1))
    sums[..., 1:, 1:] = likeness.cumsum(-1, np.float64).cumsum(-2)
    means = []
    for block in blocks:
        top, bottom, left, right = (np.minimum(np.maximum(edge, 0), count) for edge in block)
        total = (
            sums[..., bottom, right] - sums[..., top, right] - sums[..., bottom, left] + sums[..., top, left]
        )
        diagonal = np.maximum(np.minimum(bottom, right) - np.maximum(top, left), 0)
        means.append(total / np.maximum((bottom - top) * (right - left) - diagonal, 1))
    return means


def _around(likeness: Matrix) -> NDArray[Any]:
    """How a paragraph leans back and ahead, and how the blocks before and from it hold together."""
    count = likeness.shape[-1]
    at, size = np.arange(count), np.array(_WINDOWS)[:, None]
    back, ahead, across, usual = block_means(
        likeness,
        (at, at + 1, at - size, at + 0 * size),
        (at, at + 1, at + 1 + 0 * size, at + 1 + size),
        (at, at + size, at - size, at + 0 * size),
        (at[None], at[None] + 1, 0 * at[None], 0 * at[None] + count),
    )
    nearest = np.stack([(likeness * side).max(-1) for side in (np.tri(count), np.tri(count).T)], 1)
    across = across[:4]
    centred = across - across[..., 1:].mean(-1, keepdims=True)
    relative = centred / (across[..., 1:].std(-1, keepdims=True) + 0.02)
    parts = [back - usual, ahead - usual, usual, nearest, across, relative]
    return np.concatenate([part.reshape(-1, count) for part in parts])


def _novelty(own: NDArray[np.bool_], whole: NDArray[np.bool_]) -> list[NDArray[Any]]:
    """The shares of a paragraph's terms that arrive with it and stay, or were there and leave with it."""
    total, shared = own.sum(1) + 3, whole.sum(0) > 1
    own, whole = own[:, shared], whole[:, shared]
    seen = np.concatenate([np.zeros_like(whole[:1], np.int16), whole.cumsum(0, np.int16)])
    rows, terms = own.nonzero()
    shares = []
    for near, far in ((2, 2), (4, 8), (4, len(own))):
        back, far_back = (seen[rows, terms] > seen[np.maximum(rows - n, 0), terms] for n in (near, far))
        ahead, far_ahead = (
            seen[np.minimum(rows + 1 + n, len(own)), terms] > seen[rows + 1, terms] for n in (near, far)
        )
        for chosen in (ahead & ~far_back, back & ~far_ahead, ~far_back):
            shares.append(np.sqrt(np.bincount(rows, chosen, len(own)) / total))
    return shares


def _counts(*views: Sequence[Codes], weights: Matrix | None = None) -> list[Matrix]:
    """For each view, paragraphs by terms, with the same columns."""
    rows = [codes for view in views for codes in view]
    terms, columns = np.unique(np.concatenate(rows), return_inverse=True)
    counts = np.zeros((len(rows), len(terms)), np.float32)
    places = np.repeat(np.arange(len(rows)), [len(codes) for codes in rows]) * len(terms) + columns
    np.add.at(counts.ravel(), places, np.float32(1) if weights is None else weights**2)
    return np.split(counts, len(views))


def _rarity(counts: Matrix) -> Matrix:
    """Within the stretch, since a word that runs through all of it divides nothing."""
    rarity: Matrix = np.log((len(counts) + 2) / ((counts > 0).sum(0) + 1)).astype(np.float32)
    return rarity


def _codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.int64)


def _pairs(text: str) -> Codes:
    codes = _codes(text)
    return (codes[:-1] << 21) + codes[1:]
