"""Lines that a PDF or an e-mail cut at a fixed width, joined again."""

import re
from collections.abc import Iterator, Sequence

from zhangfa.markers import marker_of
from zhangfa.styling.pasted.records import Line, Span

_WIDTHS = range(36, 130)
_FULL = 0.85
_FEWEST_CUTS = 3
_CLOSED = re.compile(r"[。！？：；…!?:;.][”’」』）)\"]{0,3}$")
_PAUSE = re.compile(r"[，。；,]")
"""A title or a heading has none, and so takes no line after it."""


def wrap_width(lines: Sequence[str]) -> int:
    """0 unless no line is long, and several stop in mid-sentence at the width of the longest."""
    if max(map(len, lines), default=0) > _WIDTHS.stop:
        return 0
    width = max(map(_width, lines), default=0)
    cuts = sum(len(group) - 1 for group in _groups(lines, width)) if width in _WIDTHS else 0
    return width if cuts >= _FEWEST_CUTS else 0


def unwrapped(lines: Sequence[Span], width: int) -> Iterator[Line]:
    for group in _groups([line.text for line in lines], width):
        *first, last = (lines[at].stripped() for at in group)
        # Latin words need the space that the line's end stood for.
        spaced = (span._replace(text=span.text + " " * span.text[-1].isascii()) for span in first)
        yield Line([*spaced, last])


def _groups(lines: Sequence[str], width: int) -> Iterator[range]:
    start, is_prose = 0, False
    for at, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=False)):
        is_prose = is_prose or bool(_PAUSE.search(line))
        is_cut = 0 < _FULL * width <= _width(line) and not _CLOSED.search(line.rstrip())
        if not (is_prose and is_cut and below[:1].strip() and not marker_of(below).scheme):
            yield range(start, at + 1)
            start, is_prose = at + 1, False


def _width(line: str) -> int:
    return len(line.rstrip().encode("gbk", "replace"))
