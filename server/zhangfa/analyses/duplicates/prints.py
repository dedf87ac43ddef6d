"""What is kept of a document instead of its text."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.compare.boilerplate import without_boilerplate
from zhangfa.analyses.compare.passages_grams import Indexes, grams_of, letters_of
from zhangfa.analyses.text.prose import Prose

VERSION = 1
"""Of the hashes, and of the index that stores them."""
GRAM = 4
ONE_IN = 8
_LEAST_LETTERS = 10
Sketch = NDArray[np.uint32]


class Print(NamedTuple):
    text: bytes
    """The same for documents whose title and prose have the same letters."""
    sketch: Sketch
    """In the order of the text, boilerplate aside."""


def print_of(prose: Prose, source: bytes = b"") -> Print:
    """A document with next to no text is known by `source`, the digest of its file."""
    letters = letters_of([prose.text]).hashes.astype("<u4")
    text = digest(letters.tobytes()) if len(letters) >= _LEAST_LETTERS else source
    return Print(text, sketch_of([passage.text for passage in without_boilerplate(prose).passages])[0])


def sketch_of(texts: Sequence[str]) -> tuple[Sketch, Indexes]:
    """A sample of the grams, and the text that each is in.

    A gram's own hash decides whether it is taken, so an excerpt's sample lies within that of its source.
    """
    hashes, places = grams_of(letters_of(texts), GRAM)
    taken = hashes % np.uint64(ONE_IN) == 0
    return (hashes[taken] >> np.uint64(32)).astype(np.uint32), places[taken]


def digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]
