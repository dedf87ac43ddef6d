"""Labelled pairs of documents."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from zhangfa.analyses.compare.settings import Question
from zhangfa.analyses.text.datasets import Split, read_split
from zhangfa.analyses.text.prose import Prose, plain_prose

_LONGEST_TITLE = 80


class Row(msgspec.Struct):
    a: str
    b: str
    label: Literal[0, 1]
    group: str | int | None = None
    """Pairs of one group are to be ranked."""


class Example(NamedTuple):
    a: Prose
    b: Prose
    project: float = math.nan
    subject: float = math.nan
    """1, 0, or NaN if unknown."""


def read_examples(folder: Path, split: Split, question: Question, *, required: bool = True) -> list[Example]:
    return examples_of(read_split(folder, split, Row, required=required), question)


def examples_of(rows: Iterable[Row], question: Question) -> list[Example]:
    return [Example(titled(row.a), titled(row.b), **{question: row.label}) for row in rows]


def titled(text: str) -> Prose:
    """A short first line of several is the title."""
    first, *rest = text.strip().split("\n")
    return plain_prose(rest, first) if rest and len(first) <= _LONGEST_TITLE else plain_prose([first, *rest])
