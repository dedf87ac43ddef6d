"""Exact-match scores of spans, and of a text's chief keywords."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from pathlib import Path

from zhangfa.analyses.compare.tagger.model import Tagger
from zhangfa.analyses.compare.tagger.spans import KEYWORD, Marked, Span
from zhangfa.analyses.text.datasets import Split, read_split
from zhangfa.analyses.text.words import fold

CHIEF_KEYWORDS = 5


def evaluate_tagger(folder: Path, tagger: Tagger, split: Split = "test") -> dict[str, float]:
    rows = read_split(folder, split, Marked)
    return score_spans(rows, tagger.find([row.text for row in rows]))


def score_spans(rows: Sequence[Marked], found: Sequence[Sequence[Span]]) -> dict[str, float]:
    """Keywords count only if the set marks any, and so do entities."""
    marked = {kind == KEYWORD for row in rows for *_, kind in row.entities}
    asked = [[span for span in spans if (span.kind == KEYWORD) in marked] for spans in found]
    scores = agreement("span", (row.entities for row in rows), asked)
    if listed := [(row, spans) for row, spans in zip(rows, found, strict=True) if row.keywords]:
        true = ([fold(keyword) for keyword in row.keywords] for row, _ in listed)
        scores |= agreement("keyword", true, (_chief(row.text, spans) for row, spans in listed))
    return scores


def agreement(
    name: str, true: Iterable[Collection[Hashable]], found: Iterable[Collection[Hashable]]
) -> dict[str, float]:
    """Summed over the texts."""
    pairs = [(set(wanted), set(given)) for wanted, given in zip(true, found, strict=True)]
    right = sum(len(wanted & given) for wanted, given in pairs)
    all_wanted, all_given = (sum(len(pair[side]) for pair in pairs) for side in (0, 1))
    return {
        f"{name}_f1": 2 * right / max(all_wanted + all_given, 1),
        f"{name}_precision": right / max(all_given, 1),
        f"{name}_recall": right / max(all_wanted, 1),
    }


def _chief(text: str, spans: Sequence[Span]) -> list[str]:
    counts = Counter(fold(text[start:end]) for start, end, kind in spans if kind == KEYWORD)
    return [keyword for keyword, _ in counts.most_common(CHIEF_KEYWORDS)]
