"""Markdown's marks taken off, line by line.

A CommonMark parser will not do: it joins a signature to its date, and
leaves `**（一）领导。**各单位` as it is.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from zhangfa.styling.pasted.records import Block, Line, Span, Table

_OPENING_LINES = 6
_LEAST_MARKED = 0.1
_HEADING = re.compile(r"(#{1,6})\s+(?=\S)")
_RULE = re.compile(r"(?:[-*_] ?){3,}")
_FENCE = ("```", "~~~")
_QUOTE = re.compile(r"(?:> ?)*")
_BULLET = re.compile(r"[-*+] (?=\s*\S)")
_DIVIDER = re.compile(r"(?=.*\|)(?=.*-)[-:| ]+")
_CELL = re.compile(r"((?:\\\||[^|])*+)(?:\||$)")
# The stars of 138****1234 and 王**、李** hide something, and are text.
_BOLD = r"(?<!\*)\*\*(?![\s*、，。；])(?P<bold>[^*]++)\*\*(?!\*)"
_INLINE = re.compile(
    rf"{_BOLD}|`(?P<code>[^`]++)`|\\(?P<escaped>[-\\`*_#.|+>\[\]()])|^\*(?P<aside>[^*\s][^*]*+)\*$"
    r"|(?<!!)\[(?P<link>[^\[\]]++)\](?=\(\w+:)"
)
_MARKED = re.compile(rf"\s*(?:#{{1,6}}\s+\S|(?:[-*+] +|\d+\. +)?{_BOLD})")


def is_markdown(lines: Sequence[str]) -> bool:
    """A listing's comments begin with # too, but far down and among many other lines."""
    marked = [bool(_MARKED.match(line)) for line in lines if line.strip()]
    return any(marked[:_OPENING_LINES]) and sum(marked) >= max(2, _LEAST_MARKED * len(marked))


def without_marks(source: Sequence[Span]) -> Iterator[Block]:
    lines = [line.stripped() for line in source]
    levels, at = _levels(lines), 0
    while at < len(lines):
        line = lines[at]
        if line.text.startswith(_FENCE):
            end = _fence_end(lines, at)
            yield from (Line([code]) for code in source[at + 1 : end])
            at = end
        elif "|" in line.text and at + 1 < len(lines) and _DIVIDER.fullmatch(lines[at + 1].text):
            rest = list(
                takewhile(lambda row: "|" in row.text, map(lines.__getitem__, range(at + 2, len(lines))))
            )
            yield Table([_cells(line._replace(bold=True)), *map(_cells, rest)])
            at += 1 + len(rest)
        elif heading := _HEADING.match(line.text):
            yield Line(_inline(line.cut(heading.end())._replace(bold=True)), levels.get(len(heading[1]), 0))
        elif not _RULE.fullmatch(line.text):
            yield _text(line)
        at += 1


def _fence_end(lines: Sequence[Span], start: int) -> int:
    return next((at for at in range(start + 1, len(lines)) if lines[at].text.startswith(_FENCE)), len(lines))


def _levels(lines: Sequence[Span]) -> dict[int, int]:
    """By the number of #. A first heading above all others is the title, and has none."""
    depths, in_code = [], False
    for line in lines:
        in_code ^= line.text.startswith(_FENCE)
        if not in_code and (heading := _HEADING.match(line.text)):
            depths.append(len(heading[1]))
    has_title = bool(depths) and depths[0] < min(depths[1:], default=7)
    return {depth: level for level, depth in enumerate(sorted(set(depths[has_title:])), 1)}


def _text(line: Span) -> Line:
    line = line.cut(quote.end() if (quote := _QUOTE.match(line.text)) else 0)
    if _BULLET.match(line.text):
        return Line([line._replace(text="• "), *_inline(line.cut(2).stripped())])
    return Line(_inline(line))


def _cells(row: Span) -> list[Line]:
    cells = _CELL.finditer(row.text, row.text.startswith("|"))
    return [Line(_inline(row.cut(*cell.span(1)).stripped())) for cell in cells if cell[0]] or [
        Line([row.cut(0, 0)])
    ]


def _inline(line: Span) -> list[Span]:
    spans, done = [], 0
    for match in _INLINE.finditer(line.text):
        kind = match.lastgroup or ""
        inner = line.cut(*match.span(kind))
        spans += [line.cut(done, match.start()), inner._replace(bold=True) if kind == "bold" else inner]
        done = match.end()
    return [*spans, line.cut(done)]
