"""Summarising documents."""

from collections.abc import Sequence
from pathlib import Path

from zhangfa.analyses.summarize.summary import Extract, Method, Summary
from zhangfa.analyses.text.prose import Prose
from zhangfa.analyses.text.words import sentence_spans
from zhangfa.api.prose import read_prose


def summarize_documents(
    sources: Sequence[Path | Prose],
    *,
    characters: int | None = None,
    sentences: int | None = None,
    method: Method = "auto",
    model: str | Path | None = None,
) -> Summary:
    """One summary of all the sources: for now, the sentence that opens each of their first paragraphs."""
    documents = [source if isinstance(source, Prose) else read_prose(source) for source in sources]
    extracts = [
        Extract(passage.text[start:end], at, passage.paragraph, start, end, "", True)
        for at, prose in enumerate(documents)
        for passage in [passage for passage in prose.passages if not passage.level][:3]
        for start, end in list(sentence_spans(passage.text))[:1]
    ]
    return Summary(tuple(extracts[:sentences]))
