"""The edit plan: plain data that says how styles are defined and what each paragraph takes.

Whatever a plan does not name keeps its resolved value, under any style.
"""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from zhangfa.document import Length, LineSpacing, ParagraphFormat, Role, TextFormat
from zhangfa.messages import Notice

Value = str | float | bool | Length | LineSpacing

DEFAULT_STYLE = "Normal"
"""Stands for the document's default paragraph style, whatever its name."""


class Change(NamedTuple):
    property: str
    """A field of `ParagraphFormat` or `TextFormat`. The latter reaches only text that has the old value."""
    old: Value
    new: Value


class ParagraphStyle(NamedTuple):
    """What these records have no word for (kerning, tab stops, the list) follows most of its paragraphs."""

    name: str
    role: Role
    format: ParagraphFormat
    text: TextFormat | None
    """None when its paragraphs hold no text."""
    based_on: str = DEFAULT_STYLE
    next_style: str | None = None
    built_in: bool = False


class CharacterStyle(NamedTuple):
    """Created if the document has no style of that name."""

    name: str
    text: Mapping[str, Value]
    """Values for fields of `TextFormat`."""


class Lead(NamedTuple):
    """The opening words of a paragraph that have a look of their own, such as 第一条."""

    style: str
    length: int
    """In characters other than white space."""


class ParagraphEdit(NamedTuple):
    paragraph: int
    """The source index."""
    style: str | None
    """None keeps the style that it has."""
    changes: tuple[Change, ...] = ()
    padding: str = ""
    """The white space to remove from its start."""
    lead: Lead | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    styles: tuple[ParagraphStyle, ...] = ()
    """A style comes after the one that it is based on."""
    character_styles: tuple[CharacterStyle, ...] = ()
    edits: tuple[ParagraphEdit, ...] = ()
    removed: tuple[int, ...] = ()
    """Blank paragraphs, by source index."""
    field_codes: Mapping[str, str] = field(default_factory=dict)
    """Every field with the old code, in any part, takes the new one."""
    notices: tuple[Notice, ...] = ()


class SourceFacts(NamedTuple):
    """What a planner needs to know of the file and a Document does not say."""

    aliases: Mapping[str, str]
    """Style names by their other names, all in lower case."""
    pads_to_new_page: Callable[[range], bool]
    """Whether these blank paragraphs can go without loss, and may have pushed the next to a new page."""
    closing_gaps: Set[int] = frozenset()
    """Paragraphs set to add no space next to a paragraph of their own style."""
    with_ruby: Set[int] = frozenset()
    opens_with_padding: Callable[[int, int], bool] = lambda _paragraph, _length: True
    """Whether so many blanks at a paragraph's start come first on the line, show nothing and mark nothing."""
