"""Data sets in the summary schema."""

from pathlib import Path
from statistics import median
from typing import Annotated

import msgspec

from zhangfa.analyses.text.datasets import Split, read_split
from zhangfa.analyses.text.prose import Prose, plain_prose

_Texts = Annotated[list[str], msgspec.Meta(min_length=1)]


class Example(msgspec.Struct, frozen=True):
    documents: _Texts
    references: _Texts
    title: str | None = None

    @property
    def sources(self) -> list[Prose]:
        return [plain_prose(document.split("\n"), self.title or "") for document in self.documents]


def read_examples(folder: Path, split: Split, *, required: bool = True) -> list[Example]:
    return read_split(folder, split, Example, required=required)


def usual_length(examples: list[Example]) -> int:
    """The median length of the references."""
    return max(int(median(len(text) for example in examples for text in example.references)), 1)
