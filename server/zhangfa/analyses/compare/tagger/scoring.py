"""Exact-match scores of spans, and of a text's chief keywords."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from zhangfa.analyses.compare.tagger.model import Tagger
from zhangfa.analyses.compare.tagger.spans import KEYWORD, Marked, Span
from zhangfa.analyses.text.datasets import Split, read_split
from zhangfa.analyses.text.scoring import Agreement, agreement
from zhangfa.analyses.text.words import fold

CHIEF_KEYWORDS = 5


def evaluate_tagger(folder: Path, tagger: Tagger, split: Split = "test") -> dict[str, float]:
    rows = read_split(folder, split, Marked)
    return score_spans(rows, tagger.find([row.text for row in rows]))


def score_spans(rows: Sequence[Marked], found: Sequence[Sequence[Span]]) -> dict[str, float]:
    """Keywords count only if the set marks any, and so do entities."""
    marked = {kind == KEYWORD for row in rows for *_, kind in row.entities}
    asked = [[span for span in spans if (span.kind == KEYWORD) in marked] for spans in found]
    scores = _named("span", agreement((row.entities for row in rows), asked))
    if listed := [(row, spans) for row, spans in zip(rows, found, strict=True) if row.keywords]:
        true = ([fold(keyword) for keyword in row.keywords] for row, _ in listed)
        scores |= _named("keyword", agreement(true, (_chief(row.text, spans) for row, spans in listed)))
    return scores


def _named(name: str, figures: Agreement) -> dict[str, float]:
    return {f"{name}_{figure}": value for figure, value in figures._asdict().items()}


def _chief(text: str, spans: Sequence[Span]) -> list[str]:
    counts = Counter(fold(text[start:end]) for start, end, kind in spans if kind == KEYWORD)
    return [keyword for keyword, _ in counts.most_common(CHIEF_KEYWORDS)]
