"""Micro F1 over the spans of inner nodes, over section boundaries, and over labels."""

from collections.abc import Callable, Hashable, Iterable, Sequence, Set

from zhangfa.analyses.discourse.examples import Example
from zhangfa.analyses.discourse.trees import Span, binarised, groups_of, spans_of, tree_of
from zhangfa.analyses.discourse.units import Parse, Unit
from zhangfa.analyses.text.scoring import agreement

LIKELY_BREAK = 0.3
"""The chance from which a break counts as a boundary."""


def score_parses(examples: Sequence[Example], parses: Sequence[Parse]) -> dict[str, float]:
    """A label is right only on a span that is right. Labels are scored when both sides have some."""
    gold, found = [example.root for example in examples], [parse.root for parse in parses]
    figures = score_trees(gold, found)
    boundaries = [{at for at, p in enumerate(parse.breaks, 1) if p >= LIKELY_BREAK} for parse in parses]
    figures["boundary_f1"] = micro_f1([example.openings for example in examples], boundaries)
    for name in ("relation", "nuclearity"):
        wanted, given = ([_labelled(root, name) for root in roots] for roots in (gold, found))
        if any(wanted) and any(given):
            figures[f"{name}_f1"] = micro_f1(wanted, given)
    return figures


def score_trees(gold: Sequence[Unit], found: Sequence[Unit]) -> dict[str, float]:
    figures = {}
    ways: dict[str, Callable[[Unit], set[Span]]] = {"span_f1": spans_of, "binarised_f1": _binary_spans}
    for name, spans in ways.items():
        wanted, given = ([spans(root) for root in roots] for roots in (gold, found))
        roots = [{(root.first, root.last)} for root in gold]
        figures[name] = micro_f1(map(set.difference, wanted, roots), map(set.difference, given, roots))
        figures[f"{name}_with_root"] = micro_f1(wanted, given)
    return figures


def right_branching(root: Unit) -> Unit:
    """The baseline's tree over the same paragraphs."""
    return tree_of(root.last + 1, ((first, root.last) for first in range(root.last)))


def micro_f1(wanted: Iterable[Set[Hashable]], given: Iterable[Set[Hashable]]) -> float:
    return agreement(wanted, given).f1


def _binary_spans(root: Unit) -> set[Span]:
    return {(split.first, split.last) for split in binarised(root)}


def _labelled(root: Unit, name: str) -> set[tuple[int, int, str]]:
    return {(unit.first, unit.last, label) for unit in groups_of(root) if (label := getattr(unit, name))}
