"""Trees as spans, as n-ary units and as right-binarised splits. Nothing here recurses."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from zhangfa.analyses.discourse.units import Unit

Span = tuple[int, int]
"""The first and the last paragraph."""


class Label(NamedTuple):
    relation: str | None = None
    nuclearity: str | None = None


class Outline(NamedTuple):
    """What either method finds in a text."""

    spans: set[Span]
    breaks: Sequence[float]


class Split(NamedTuple):
    """A node of a binary tree, whose right half begins at `cut`."""

    first: int
    cut: int
    last: int
    artefact: bool
    """Whether the right half is only the remaining children of this node, and no unit itself."""


def tree_of(
    count: int, spans: Iterable[Span], labels: Mapping[Span, Label] | None = None, deepest: int | None = None
) -> Unit:
    """The spans must not cross. The root is implied, and units below `deepest` levels are dissolved."""
    if count < 2:
        return Unit(0, count - 1)
    waiting = sorted({(0, count - 1), *spans}, key=lambda span: (-span[0], span[1]))
    opened: list[tuple[Span, list[Unit]]] = []
    for at in range(count):
        while waiting and waiting[-1][0] == at:
            span = waiting.pop()
            if span[1] > at and (deepest is None or len(opened) < deepest):
                opened.append((span, []))
        unit = Unit(at, at)
        while opened:
            span, children = opened[-1]
            children.append(unit)
            if span[1] > at:
                break
            unit = Unit(*span, tuple(children), *(labels or {}).get(span, Label()))
            opened.pop()
    return unit


def groups_of(root: Unit) -> Iterator[Unit]:
    """The units with children, depth first from the root."""
    waiting = [root]
    while waiting:
        if (unit := waiting.pop()).children:
            yield unit
            waiting += reversed(unit.children)


def spans_of(root: Unit) -> set[Span]:
    return {(unit.first, unit.last) for unit in groups_of(root)}


def binarised(root: Unit) -> list[Split]:
    """To the right, and depth first: the order in which the pointer network splits."""
    splits = [
        Split(child.first, child.last + 1, unit.last, child.last + 1 != unit.children[-1].first)
        for unit in groups_of(root)
        for child in unit.children[:-1]
    ]
    return sorted(splits, key=lambda split: (split.first, -split.last))


def merged(splits: Iterable[Split]) -> set[Span]:
    """The spans of the n-ary tree that `binarised` made these of."""
    splits = list(splits)
    artefacts = {(split.cut, split.last) for split in splits if split.artefact}
    return {(split.first, split.last) for split in splits} - artefacts
