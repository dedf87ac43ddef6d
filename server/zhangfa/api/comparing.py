"""Comparing two documents, and training and scoring the models that do it."""

from pathlib import Path

from zhangfa.analyses.compare.comparison import Comparison
from zhangfa.analyses.compare.passages import matching_passages
from zhangfa.analyses.compare.settings import Method
from zhangfa.analyses.text.prose import Prose
from zhangfa.api.prose import read_prose


def compare_documents(
    a: Path | Prose,
    b: Path | Prose,
    *,
    method: Method = "auto",
    communities: bool = True,
    model: str | Path | None = None,
) -> Comparison:
    a, b = (source if isinstance(source, Prose) else read_prose(source) for source in (a, b))
    overlap = matching_passages(a, b)
    return Comparison(max(overlap.shared), max(overlap.shared), (), (), overlap)


def same_chances(a: Prose, b: Prose, *, model: str | Path | None = None) -> tuple[float, float]:
    """Same project and same subject by the default method, without the graph or the passages."""
    comparison = compare_documents(a, b, model=model)
    return comparison.same_project, comparison.same_subject
