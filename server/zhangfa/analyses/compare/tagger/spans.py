"""Spans, and the data sets that mark them."""

from typing import Annotated, NamedTuple

import msgspec

KEYWORD = "keyword"
"""Every other kind is an entity's."""


class Span(NamedTuple):
    start: int
    end: int
    kind: str


class Marked(msgspec.Struct, frozen=True):
    """A line of a data set."""

    text: str
    entities: list[tuple[int, int, Annotated[str, msgspec.Meta(min_length=1)]]]
    keywords: list[str] = []
    """The author's, which need not occur in the text."""

    def __post_init__(self) -> None:
        for start, end, _ in self.entities:
            if not 0 <= start < end <= len(self.text):
                raise ValueError(f"[{start}, {end}] is no span of a text of {len(self.text)} characters")
