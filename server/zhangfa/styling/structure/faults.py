"""Numbers that the author skipped or repeated."""

from collections.abc import Iterator, Mapping

from zhangfa.document import Document, Role
from zhangfa.styling.structure.records import NumberFault


def number_faults(document: Document, roles: Mapping[int, Role]) -> Iterator[NumberFault]:
    yield from ()
