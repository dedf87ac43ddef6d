"""From pasted paragraphs to those that they mean."""

from collections.abc import Iterator, Mapping

from zhangfa.styling.pasted.markdown import without_marks
from zhangfa.styling.pasted.records import Block, Span, Table
from zhangfa.styling.pasted.signs import Signs
from zhangfa.styling.pasted.wrapping import unwrapped


def plan_blocks(texts: Mapping[int, str], signs: Signs) -> list[Block]:
    """`texts` are those of neighbouring paragraphs, by index. Blank lines go: a template sets the gaps."""
    lines = list(_lines(texts))
    blocks = without_marks(lines) if signs.markdown else unwrapped(lines, signs.wrap_width)
    return [one for one in blocks if isinstance(one, Table) or any(map(_shows, one.spans))]


def _shows(span: Span) -> bool:
    return span.code or bool(span.text.strip())


def _lines(texts: Mapping[int, str]) -> Iterator[Span]:
    for index, text in texts.items():
        start = 0
        for line in text.split("\n"):
            yield Span(index, start, line)
            start += len(line) + 1
