"""Lines that a PDF or an e-mail cut at a fixed width, joined again."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from zhangfa.markers import marker_of
from zhangfa.styling.pasted.records import Line, Span

_WIDTHS = range(36, 130)
_FULL = 0.85
_FEWEST_CUTS = 3
CLOSED = re.compile(r"[。！？：；…!?:;.][”’」』）)\"]{0,3}$")
_PAUSE = re.compile(r"[，。；,]")
"""A title or a heading has none, and so takes no line after it."""
_PAGE_NUMBER = re.compile(r"\s*(?:([-–—－]) ?\d{1,3} ?\1|第 ?\d{1,3} ?页(?:[ ，/]*共 ?\d{1,3} ?页)?)\s*")


def without_page_numbers(lines: Sequence[Span]) -> list[Span]:
    return [lines[at] for at in _lines_of_text([line.text for line in lines])]


def _lines_of_text(lines: Sequence[str]) -> Iterator[int]:
    """The blank lines around a number go with it, since a page may end in mid-sentence."""
    for _, members in groupby(range(len(lines)), lambda at: _is_between_pages(lines[at])):
        run = list(members)
        yield from () if any(_PAGE_NUMBER.fullmatch(lines[at]) for at in run) else run


def _is_between_pages(line: str) -> bool:
    return not line.strip() or bool(_PAGE_NUMBER.fullmatch(line))


def wrap_width(lines: Sequence[str]) -> int:
    """0 unless no line is long, and several stop in mid-sentence at the width of the longest."""
    if max(map(len, lines), default=0) > _WIDTHS.stop:
        return 0
    lines = [lines[at] for at in _lines_of_text(lines)]
    width = max(map(line_width, lines), default=0)
    groups = [[lines[at].rstrip() for at in group] for group in _groups(lines, width) if len(group) > 1]
    return width if width in _WIDTHS and _is_cut_prose(groups) else 0


def _is_cut_prose(groups: Sequence[Sequence[str]]) -> bool:
    """Verse ends its lines at a pause, and the rows of a roster make no sentences."""
    closed = [group for group in groups if CLOSED.search(group[-1])]
    cuts = [line for group in closed for line in group[:-1] if not _PAUSE.match(line[-1])]
    return len(cuts) >= _FEWEST_CUTS and len(closed) + sum("。" in cut or ". " in cut for cut in cuts) > 1


def unwrapped(lines: Sequence[Span], width: int) -> Iterator[Line]:
    for group in _groups([line.text for line in lines], width):
        spans = [lines[at].stripped() for at in group]
        spaced = (one._replace(text=one.text + _gap(one.text, below.text)) for one, below in pairwise(spans))
        yield Line([*spaced, spans[-1]])


def _gap(line: str, below: str) -> str:
    """Latin words need the space that the line's end stood for. Chinese is cut anywhere, in a number too."""
    seam = line[-1] + below[0]
    is_in_word = line[-1] in "-/" or (seam.isdigit() and not line.isascii())
    return " " if seam.isascii() and not is_in_word else ""


def _groups(lines: Sequence[str], width: int) -> Iterator[range]:
    start, is_prose = 0, False
    for at, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=False)):
        is_prose = is_prose or bool(_PAUSE.search(line))
        is_cut = 0 < _FULL * width <= line_width(line) and not CLOSED.search(line.rstrip())
        if not (is_prose and is_cut and below[:1].strip() and not marker_of(below).scheme):
            yield range(start, at + 1)
            start, is_prose = at + 1, False


def line_width(line: str) -> int:
    return len(line.rstrip().encode("gbk", "replace"))
