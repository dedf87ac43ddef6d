"""Short lines of running text that are set like the document's headings.

A heading typed after Enter inherits the style of the text above it, so that style does not settle its role.
A line that was judged to be text takes a style that says so, and is not judged again.
"""

import re
from collections.abc import Iterable
from statistics import mode
from typing import NamedTuple

from zhangfa.document import Paragraph, Role, TextFormat
from zhangfa.styling.drafts import OUTLINE_LEVELS, RUNNING_TEXT, visible_length

_LONGEST_HEADING = 40
_SENTENCE_END = re.compile(r"[。；，！：;,!:.]\s*$")
_TRAITS = ("chinese_font", "size", "bold")


class Line(NamedTuple):
    paragraph: Paragraph
    role: Role
    look: TextFormat


def heading_lookalikes(lines: Iterable[Line]) -> set[int]:
    """Those that depart from the running text, and only in ways that one kind of heading does."""
    headings: set[TextFormat] = set()
    short: list[Line] = []
    long: list[Line] = []
    for line in lines:
        if line.role in OUTLINE_LEVELS:
            headings.add(line.look)
        elif line.role in RUNNING_TEXT:
            (short if could_be_heading(line.paragraph) else long).append(line)
    if not (headings and short and long):
        return set()
    usual = mode(traits(line.look) for line in long)
    heading_traits = set(map(traits, headings))
    return {
        line.paragraph.index
        for line in short
        if (departures := traits(line.look) - usual) and any(map(departures.issubset, heading_traits))
    }


def could_be_heading(paragraph: Paragraph) -> bool:
    return 0 < visible_length(paragraph.text) <= _LONGEST_HEADING and not _SENTENCE_END.search(paragraph.text)


def traits(look: TextFormat) -> frozenset[tuple[str, object]]:
    return frozenset((name, getattr(look, name)) for name in _TRAITS)
