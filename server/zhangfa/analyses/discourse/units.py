"""What a parser says of one run of paragraphs."""

from typing import NamedTuple


class Unit(NamedTuple):
    """Paragraphs `first` to `last`, both included. A single paragraph has no children."""

    first: int
    last: int
    children: tuple["Unit", ...] = ()
    relation: str | None = None
    """How the children relate, in the training data's own words."""
    nuclearity: str | None = None
    """N for each child that is a nucleus, and S for each that supports one."""


class Parse(NamedTuple):
    root: Unit
    breaks: tuple[float, ...]
    """For each paragraph but the last, the chance that a section ends with it."""
