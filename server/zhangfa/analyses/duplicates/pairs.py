"""From a library's prints to its matching pairs: each candidate is confirmed on the two texts."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from zhangfa.analyses.compare.boilerplate import without_boilerplate
from zhangfa.analyses.compare.passages import own_overlap
from zhangfa.analyses.duplicates.candidates import candidate_pairs
from zhangfa.analyses.duplicates.prints import Sketch
from zhangfa.analyses.duplicates.recurring import in_recurring_passages, recurring_hashes, without_recurring
from zhangfa.analyses.text.prose import Prose

Shares = tuple[float, float]
_PAIRS_AT_ONCE = 64
"""Only their texts are in memory."""
_STEPS = 10


class Candidate(NamedTuple):
    a: bytes
    b: bytes
    """Two `Print.text`."""
    recurring: str
    """About how much of each is the library's boilerplate. When that changes, the two are compared anew."""


def find_candidates(sketches: Mapping[bytes, Sketch], least_shared: float) -> tuple[list[Candidate], Sketch]:
    """Those of one group are neighbours, so that a text is seldom read twice. Also gives the boilerplate."""
    texts = sorted(sketches)
    ordered = [sketches[text] for text in texts]
    recurring = recurring_hashes(ordered)
    pairs = [sorted(pair) for pair in candidate_pairs(ordered, recurring, least_shared)]
    groups = linked(pairs)
    steps = {at: round(_STEPS * in_recurring_passages(ordered[at], recurring).mean()) for at in groups}
    pairs.sort(key=lambda pair: (groups[pair[0]], pair))
    return [Candidate(texts[a], texts[b], f"{steps[a]} {steps[b]}") for a, b in pairs], recurring


def confirm(
    candidates: Sequence[Candidate],
    recurring: Sketch,
    read: Callable[[Collection[bytes]], Mapping[bytes, Prose]],
) -> Iterator[dict[Candidate, Shares]]:
    """A batch at a time. A pair is left out if `read` does not give both of its texts."""
    held: dict[bytes, Prose] = {}
    for start in range(0, len(candidates), _PAIRS_AT_ONCE):
        batch = candidates[start : start + _PAIRS_AT_ONCE]
        needed = {text for one in batch for text in (one.a, one.b)}
        held = {text: prose for text, prose in held.items() if text in needed}
        fresh = read(sorted(needed - held.keys()))
        for text, prose in fresh.items():  # what is left of a passage may read as boilerplate in its turn
            held[text] = without_boilerplate(without_recurring(prose, recurring))
        yield {
            one: own_overlap(held[one.a], held[one.b]).shared
            for one in batch
            if one.a in held and one.b in held
        }


def linked(pairs: Iterable[Sequence[int]]) -> dict[int, int]:
    """The least member of each one's group."""
    sets = DisjointSet()
    for a, b in pairs:
        sets.add(a)
        sets.add(b)
        sets.merge(a, b)
    return {member: least for group in sets.subsets() for least in [min(group)] for member in group}
