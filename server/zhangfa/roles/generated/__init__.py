"""Made-up, labelled documents that cover the roles and layouts a real corpus is short of."""

from itertools import cycle, islice
from random import Random

from zhangfa.document import Document
from zhangfa.roles.generated.english import write_english
from zhangfa.roles.generated.official import write_official
from zhangfa.roles.generated.standard import write_standard

__all__ = ["generate_documents"]

_ROTATION = (write_official, write_standard, write_english)


def generate_documents(count: int, seed: int) -> list[Document]:
    """The same seed gives the same documents, and a larger count only appends to them."""
    writers = islice(cycle(_ROTATION), count)
    return [write(Random(f"{seed}/{position}")) for position, write in enumerate(writers)]
