"""Attachment scores, with punctuation counted."""

from collections.abc import Callable, Sequence
from pathlib import Path

from zhangfa.analyses.summarize.parsing.model import Parser
from zhangfa.analyses.summarize.parsing.treebank import Arc, Tree, read_trees, recut
from zhangfa.analyses.text.datasets import Split
from zhangfa.analyses.text.words import Word

Parse = Callable[[Sequence[Sequence[Word]]], list[list[Arc]]]
_Span = tuple[int, int]


def evaluate_parser(folder: Path, parser: Parser, split: Split = "test") -> dict[str, float]:
    return score_parses(read_trees(folder, split), parser.parse)


def score_parses(trees: Sequence[Tree], parse: Parse) -> dict[str, float]:
    """On the treebank's words; on rjieba's, against the `recut` trees; and those against the treebank's."""
    cut = [recut(tree) for tree in trees]
    answers = parsed(cut, parse)
    return {
        "sentences": len(trees),
        **attachment(trees, parsed(trees, parse)),
        **{f"{name}_recut": score for name, score in attachment(cut, answers).items()},
        **{f"{name}_from_text": score for name, score in attachment(trees, answers).items()},
    }


def parsed(trees: Sequence[Tree], parse: Parse) -> list[Tree]:
    answers = parse([tree.words for tree in trees])
    return [tree._replace(arcs=arcs) for tree, arcs in zip(trees, answers, strict=True)]


def attachment(truth: Sequence[Tree], answers: Sequence[Tree]) -> dict[str, float]:
    """F1 over arcs, which is accuracy where the words agree. A word cut differently is wrong."""
    true, given = _arcs(truth), _arcs(answers)
    both, mean = true.keys() & given.keys(), (len(true) + len(given)) / 2
    return {"uas": len(both) / mean, "las": sum(true[arc] == given[arc] for arc in both) / mean}


def _arcs(trees: Sequence[Tree]) -> dict[tuple[int, _Span, _Span], str]:
    arcs: dict[tuple[int, _Span, _Span], str] = {}
    for at, tree in enumerate(trees):
        spans = [(0, 0), *((word.start, len(word.text)) for word in tree.words)]
        arcs |= {(at, spans[word], spans[arc.head]): arc.relation for word, arc in enumerate(tree.arcs, 1)}
    return arcs
