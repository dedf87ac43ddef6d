"""What the default method sees of two whole documents. Swapping them changes nothing."""

import math
from collections.abc import Iterator

import numpy as np

from zhangfa.analyses.compare.profile import Profile
from zhangfa.analyses.text.vectors import Matrix

FEATURES = 76
_ALIKE = (
    *(f"{part} {terms}" for part in ("title", "lead", "opening", "all") for terms in ("words", "pairs")),
    *("title letters", "lead letters", "all letters", "all runs", "key words", "gist"),
    *("names", "lead names", "verbs", "lead verbs", "numbers", "dates", "years"),
)
_WITHIN = (
    *((f"title {terms}", f"{part} {terms}") for terms in ("words", "pairs") for part in ("lead", "all")),
    ("title letters", "lead letters"),
    ("lead words", "all words"),
    ("lead pairs", "all pairs"),
    ("lead names", "names"),
    ("lead verbs", "verbs"),
    ("key words", "gist"),
    ("key words", "all words"),
    *((name, name) for name in ("all words", "all pairs", "all runs", "names", "numbers", "dates")),
)
_NEAR = (("title words", "title words"), ("title words", "lead words"), ("key words", "gist"))
_FEW = ("names", "numbers", "dates", "years")
_SYNONYM = 0.4
"""Word vectors less alike than this say nothing."""


def features_of(a: Profile, b: Profile) -> Matrix:
    shares = [a.bags[name].cosine(b.bags[name]) for name in _ALIKE]
    for part, whole in _WITHIN:
        shares += sorted(one.bags[part].within(other.bags[whole]) for one, other in ((a, b), (b, a)))
    for part, whole in _NEAR:
        shares += sorted(
            _near(*one.vectors[part], other.vectors[whole][0]) for one, other in ((a, b), (b, a))
        )
    meanings = [a.meanings[name] @ b.meanings[name] for name in a.meanings]
    counts = [min(len(a.bags[name].keys), len(b.bags[name].keys), 20) for name in _FEW]
    sizes = np.log1p([*counts, *sorted((a.size, b.size))])
    return np.array([*np.sqrt(shares), *meanings, *sizes, *_times(a, b)], np.float32)


def _near(words: Matrix, weights: Matrix, others: Matrix) -> float:
    """How much of these words the others say, in the same words or in like ones."""
    closest = (words @ others.T).max(1, initial=_SYNONYM)
    return max(0.0, float((closest - _SYNONYM) @ weights / (weights.sum() * (1 - _SYNONYM) + 1e-9)))


def _times(a: Profile, b: Profile) -> Iterator[float]:
    """Each is 1 for the same date, falls to -1 within a week, and is 0 where a document gives none."""
    gaps = [
        abs(a.first_day - b.first_day) if a.first_day and b.first_day else None,
        abs(a.days[0] - b.days[0]) if a.days and b.days else None,
        abs(max(a.days) - max(b.days)) if a.days and b.days else None,
        min((abs(x - y) for x in a.days for y in b.days), default=None),
    ]
    return (0.0 if gap is None else 2 * math.exp(-((gap / 2.5) ** 2)) - 1 for gap in gaps)
