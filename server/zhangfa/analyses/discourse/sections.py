"""Where a long run of paragraphs without a heading could be given some."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from zhangfa.analyses.discourse.naming import Namer, opening
from zhangfa.analyses.discourse.units import Parse
from zhangfa.analyses.text.prose import Passage
from zhangfa.document import HEADINGS

_SHORTEST_SECTION = 150
"""In characters, as is the next."""
_LONGEST_UNBROKEN = 3000
"""Under a heading of the author's, less than this needs no further ones."""
_LEAST_CHANCE = 0.3


class Suggestion(NamedTuple):
    before: int
    """The source index of the section's first paragraph."""
    level: int
    keywords: tuple[str, ...]
    confidence: float
    opening: str


def suggest_sections(
    run: Sequence[Passage], parse: Parse, namer: Namer, *, level: int, has_outline: bool
) -> list[Suggestion]:
    """`level` is that of the headings to suggest."""
    lengths = [len(passage.text) for passage in run]
    if level > len(HEADINGS) or (has_outline and sum(lengths) < _LONGEST_UNBROKEN):
        return []
    starts = section_starts([passage.text for passage in run], parse)
    if not starts:
        return []
    # The first section exists only if the second does.
    chances = [parse.breaks[start - 1] for start in (starts[0], *starts)]
    return [
        Suggestion(
            run[start].paragraph, level, namer.keywords(run[start:end]), chance, opening(run[start].text)
        )
        for (start, end), chance in zip(pairwise([0, *starts, len(run)]), chances, strict=True)
    ]


def section_starts(texts: Sequence[str], parse: Parse) -> list[int]:
    """The likeliest of the tree's top divisions that leave every section something to say."""
    offsets = list(accumulate(map(len, texts), initial=0))
    divisions = [unit.first for unit in parse.root.children[1:]]
    starts = [0, len(texts)]
    for start in sorted(divisions, key=lambda start: -parse.breaks[start - 1]):
        at = bisect(starts, start)
        shortest = min(offsets[start] - offsets[starts[at - 1]], offsets[starts[at]] - offsets[start])
        is_announced = texts[start - 1].endswith((":", "："))
        if parse.breaks[start - 1] >= _LEAST_CHANCE and shortest >= _SHORTEST_SECTION and not is_announced:
            starts.insert(at, start)
    return starts[1:-1]
