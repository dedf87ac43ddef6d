"""Choosing the sentences that are likeliest, between them, to hold what a person's summary would."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zhangfa.analyses.summarize.candidates import Candidates, Span, candidates_of
from zhangfa.analyses.summarize.length import Length
from zhangfa.analyses.summarize.pairs import Pairs
from zhangfa.analyses.summarize.reading import Reading
from zhangfa.analyses.summarize.worth import TIMES, Worth

_TYPICAL = 50
"""Characters in a sentence."""
_ABSTRACT_SHARE = 1 / 3
_ABSTRACT_CHANCE = 0.3
"""What a pair gains by being in the author's abstract."""
_SPREAD = 0.15
"""What a document, chapter or section loses by having had its share of the room."""
_UNHEARD, _UNHEARD_CHAPTER, _UNCONCLUDED = 3.0, 1.5, 1.5
"""What a document, a chapter and a conclusion gain while nothing of them is chosen."""
_ONLY_ANNOUNCED = 1.7
"""What a document gains while all that it has said is 如下：."""
_NEIGHBOUR = 0.6
"""What a sentence gains by standing next to a chosen one."""
_REPEAT = 0.6
"""The share of the shorter one's pairs from which two sentences say the same."""
_OVERHEAD = 20
"""Characters added to each choice's cost, since a few full sentences read better than many scraps."""
_FILLER = 0.2
"""The last of the room stays empty rather than take less than this share of the rest's worth."""
_STRIDE = 3000
"""For each so many characters of room left, one more choice is made before all are valued again."""


def select(reading: Reading, pairs: Pairs, worth: Worth, length: Length) -> list[Span]:
    """Greedy search favours either short or long sentences, so it is run both ways.

    Where the fit sentences are all too long it gives none, since part of one beats a whole unfit one.
    """
    for strict in (True, False):
        candidates = candidates_of(reading, pairs, length.characters, strict)
        search = _Search(reading, candidates, worth, length, strict)
        thrifts = (1.0, 0.8, 0.5) if length.characters < math.inf else (0.6,)
        if chosen := max(map(search.run, thrifts))[1]:
            return sorted(candidates.spans[row] for row in chosen)
        if candidates.runs.nnz and length.characters < math.inf:
            break
    return []


class _Search:
    def __init__(self, reading: Reading, candidates: Candidates, worth: Worth, length: Length, strict: bool):
        spans, self._held, self._runs, standings = candidates
        self._length, self._sizes = length, np.maximum(self._held.sum(1), 1)
        self._origins, ends = np.array(spans).T
        whole = np.arange(len(spans)) == self._origins
        cores = np.array([sentence.opening.core for sentence in reading.sentences])
        self._costs = ends - cores[self._origins] + 1 + ~whole  # with a break, and an ellipsis if it is cut
        self._groups = [reading.column(field)[self._origins] for field in ("document", "part", "section")]
        matter = np.array([sentence.matter for sentence in reading.sentences])[self._origins]
        self._concluding, self._aside = matter == "conclusion", matter == "aside"
        self._holders = self._held.T.tocsr()
        self._announcing = whole & np.array([s.announces for s in reading.sentences])[self._origins]
        self._filler = (
            _FILLER if self._costs[whole].sum() > length.characters and length.sentences == math.inf else 0
        )
        self._weights = worth.sentences[self._origins] * standings
        self._room = min(length.characters, length.sentences * _TYPICAL, self._costs[whole].sum())
        abstract = reading.column("in_abstract")[self._origins] == 1
        self._chances = np.pad(worth.pairs, ((0, 0), (0, 1)))
        self._chances[:, 0] += _ABSTRACT_CHANCE * (1 - self._chances[:, 0]) * (abstract @ self._held > 0)
        rationed = abstract & (strict and self._costs[whole & ~abstract].sum() > self._room)
        # Against a limit in sentences, each counts as a typical one.
        self._ration = rationed * (self._costs if length.sentences == math.inf else _TYPICAL)

    def run(self, thrift: float) -> tuple[float, list[int]]:
        """The worth that it reached, and its choices. At a `thrift` of 1, worth counts by the character."""
        runs, held, sections = self._runs, self._held, self._groups[-1]
        chosen, repeats = np.zeros((2, len(self._costs)), bool)
        used, weights = np.zeros(held.shape[1], int), self._weights.copy()
        values, total = self._chances[:, 0].copy(), 0.0
        while True:
            left, spent = ~chosen, self._costs @ chosen
            worths = held @ values * weights * self._freshness(chosen) * left
            gains, costs = runs @ worths, runs @ (self._costs * left)
            counts, rations = runs @ left, runs @ (self._ration * left)
            urgency = self._urgency(chosen)
            possible = (
                (gains * urgency > self._filler * (costs + _OVERHEAD) * total / max(self._room, spent))
                & (runs @ (repeats & left) == 0)
                & self._fits(chosen, costs, counts, rations)
            )
            if not possible.any():
                return total, np.flatnonzero(chosen).tolist()
            merits = possible * gains * urgency / (costs + _OVERHEAD) ** thrift
            stride = min(1 + int(max(self._room - spent, 0) // _STRIDE), possible.sum())
            for best in np.argsort(-merits, kind="stable")[:stride]:
                rows = [row for row in _columns(runs, best) if not chosen[row]]
                if repeats[rows].any() or not self._fits(chosen, costs[best], counts[best], rations[best]):
                    continue
                total += gains[best]
                for row in rows:
                    own = _columns(held, row)
                    used[own] += 1
                    values[own] = self._chances[own, np.minimum(used[own], TIMES)]
                    shared = np.bincount(self._holders[own].indices, minlength=len(chosen))
                    repeats |= shared >= _REPEAT * np.minimum(self._sizes, self._sizes[row])
                    beside = (abs(self._origins - self._origins[row]) == 1) & (sections == sections[row])
                    weights[beside] *= 1 + _NEIGHBOUR
                    chosen[row] = True

    def _fits(self, chosen: NDArray[np.bool], costs: Any, counts: Any, rations: Any) -> Any:
        """For one run or for each."""
        return (
            (self._costs @ chosen + costs <= self._length.characters + 1)
            & (chosen.sum() + counts <= self._length.sentences)
            & (self._ration @ chosen + rations <= _ABSTRACT_SHARE * self._room)
        )

    def _freshness(self, chosen: NDArray[np.bool]) -> NDArray[Any]:
        staleness = np.ones(len(chosen))
        for groups in self._groups:
            share = max(self._room / (np.ptp(groups) + 1), _TYPICAL)
            staleness *= 1 + _SPREAD * np.bincount(groups, self._costs * chosen)[groups] / share
        return 1 / staleness

    def _urgency(self, chosen: NDArray[np.bool]) -> NDArray[Any]:
        """Where there is room for each document, none goes unheard, and its chapters are favoured."""
        documents, parts, _ = self._groups
        if self._room < _TYPICAL * (documents.max() + 1):
            return np.ones(len(chosen))
        no_document, no_part = (np.bincount(groups, chosen)[groups] == 0 for groups in (documents, parts))
        no_conclusion = self._concluding & (np.bincount(documents, chosen & self._concluding)[documents] == 0)
        only_announced = np.bincount(documents, chosen & ~self._announcing)[documents] == 0
        unheard = np.where(no_document, _UNHEARD, _ONLY_ANNOUNCED**only_announced)
        urgency: NDArray[Any] = (
            unheard * _UNHEARD_CHAPTER ** (no_part & ~self._aside) * _UNCONCLUDED**no_conclusion
        )
        return urgency


def _columns(matrix: sparse.csr_array, row: int | np.integer) -> NDArray[np.int64]:
    columns: NDArray[np.int64] = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
    return columns
