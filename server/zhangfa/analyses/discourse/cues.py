"""Cue words: how much a paragraph's wording sounds like the start or the end of a section.

Words are hashed, so a model holds none of its training text.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.discourse.examples import Example
from zhangfa.analyses.discourse.reading import Reading
from zhangfa.analyses.text.vectors import Matrix
from zhangfa.analyses.text.words import cut, tag

Bag = NDArray[np.int64]
_MOST_BUCKETS, _BUCKETS_A_PARAGRAPH = 2**16, 16
_ENDS_SECTION = (False, False, False, True, True)
"""What each of a paragraph's bags is asked."""
_FOLDS = 5
_STRENGTH = 1.0


def cue_scores(weights: Matrix, text: Sequence[Reading]) -> Matrix:
    bags = (_bags(reading, weights.shape[1]) for reading in text)
    return np.array([list(map(_score, weights, own)) for own in bags], np.float32)


def learn_cues(examples: Sequence[Example], readings: dict[str, Reading]) -> tuple[Matrix, dict[str, Matrix]]:
    """The weights, and each paragraph's scores by weights that never saw it, to train the networks on."""
    from scipy.sparse import csr_array  # slow to import, and parsing needs neither
    from sklearn.linear_model import LogisticRegression

    answers: dict[str, tuple[bool, bool]] = {}
    for example in examples:
        for at, paragraph in enumerate(example.paragraphs):
            answers.setdefault(paragraph, (at in example.openings, at + 1 in example.openings))
    buckets = min(_MOST_BUCKETS, _BUCKETS_A_PARAGRAPH * len(answers))
    bags = [_bags(readings[paragraph], buckets) for paragraph in answers]
    folds = np.array([_hash(readings[paragraph].text) % _FOLDS for paragraph in answers])
    weights = np.zeros((len(_ENDS_SECTION), buckets), np.float32)
    scores = np.zeros((len(answers), len(_ENDS_SECTION)), np.float32)
    for kind, ends in enumerate(_ENDS_SECTION):
        sizes = np.array([len(own[kind]) for own in bags])
        places = np.concatenate([own[kind] for own in bags]), np.concatenate([[0], sizes.cumsum()])
        values = np.repeat(sizes**-0.5, sizes)
        rows = csr_array((values, *(part.astype(np.int32) for part in places)), (len(bags), buckets))
        wanted = np.array([answer[ends] for answer in answers.values()])
        for fold in range(_FOLDS + 1):
            if len(set(wanted[seen := folds != fold])) == 2:
                model = LogisticRegression(
                    C=_STRENGTH, solver="liblinear", dual=True, tol=0.01, random_state=0
                )
                weights[kind] = model.fit(rows[seen], wanted[seen]).coef_[0]
                scores[~seen, kind] = rows[~seen] @ weights[kind]
    return weights, dict(zip(answers, scores, strict=True))


def _bags(reading: Reading, buckets: int) -> list[Bag]:
    words, first, last = reading.words, tag(reading.opening[:80]), cut(reading.closing[-80:])
    tags = [word.tag for word in first]
    start = [" ".join(words[:size]) for size in (1, 2, 3)] + [f"c{reading.text[:size]}" for size in (1, 2)]
    start += [f"t{tags[:size]}" for size in (1, 2, 3, 4)] + [f"w{word}" for word in words[:6]]
    start += [f"m{reading.marker.scheme}{min(reading.marker.path[-1:], (2,))}"]
    opening = [word.text for word in first] + [f"{a.text} {b.tag}" for a, b in pairwise(first)]
    opening += [f"{a} {b}" for a, b in pairwise(tags)]
    closing = [*last, *(f"e{reading.text[-size:]}" for size in (1, 2, 3, 4)), f"s{last[:1]}", f"s{last[:2]}"]
    bags = [_bag(terms, buckets) for terms in (start, opening, words, [*closing, f"o{words[:1]}"])]
    return [*bags, bags[2]]


def _bag(terms: Sequence[str], buckets: int) -> Bag:
    return np.array(sorted({0, *(_hash(term) % buckets for term in set(terms))}), np.int64)


def _score(weights: NDArray[Any], bag: Bag) -> float:
    return float(weights[bag].sum() / len(bag) ** 0.5)


def _hash(term: str) -> int:
    return crc32(term.encode())
