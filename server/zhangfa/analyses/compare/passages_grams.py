"""Text as hashes of a few letters in a row. A letter is a Chinese character, a Latin word or a number.

The index of a library stores these hashes, so a change here needs a new `duplicates.prints.VERSION`.
"""

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.text.words import fold

Hashes = NDArray[np.uint64]
Indexes = NDArray[np.int64]
_WORD = re.compile(r"[0-9]+|[a-z\u00df-\u052f]+")
_SIGNS = re.compile(r"[^\w\n]+|_+")
_PRIVATE_USE, _PRIVATE_CODES = 0xF0000, 0x1FFFE


class Grams(NamedTuple):
    hashes: Hashes
    texts: Indexes
    """Which of the texts each lies in."""


def letters_of(texts: Sequence[str]) -> Grams:
    """Signs, spaces, width, case and traditional forms make no difference."""
    folded = fold("\n".join(text.replace("\n", " ") for text in texts))
    # Words become private characters, which are signs to `re`; so signs first become spaces.
    letters = _WORD.sub(_as_character, _SIGNS.sub(" ", folded)).replace(" ", "")
    codes = np.frombuffer(letters.encode("utf-32-le"), "<u4")
    ends = codes == ord("\n")
    return Grams(codes[~ends].astype(np.uint64), np.cumsum(ends, dtype=np.int64)[~ends])


def grams_of(letters: Grams, size: int) -> Grams:
    """In order. None runs from one text into the next."""
    count = max(0, len(letters.hashes) - size + 1)
    hashes = np.zeros(count, np.uint64)
    for offset in range(size):
        hashes = (hashes ^ letters.hashes[offset : offset + count]) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(29)
    whole = letters.texts[:count] == letters.texts[size - 1 : size - 1 + count]
    return Grams(hashes[whole], letters.texts[:count][whole])


def _as_character(word: re.Match[str]) -> str:
    return chr(_PRIVATE_USE + zlib.crc32(word[0].encode()) % _PRIVATE_CODES)
