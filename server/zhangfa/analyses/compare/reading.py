"""A document as both methods read it: sentences, and their words as arrays."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.text.prose import Prose
from zhangfa.analyses.text.vectors import Matrix, word_vectors
from zhangfa.analyses.text.words import fold, is_content, sentences, tag

Indexes = NDArray[np.int64]
_PARTS = re.compile(r".{1,200}$|.{40,200}[；;.]|.{40,200}[，, ]|.{1,200}")
"""A sentence whole, unless it is endless."""
_RAREST = 8.0
"""Above this IDF, a word's rarity says more about what the vectors were trained on than about the word."""


@dataclass(frozen=True, eq=False)
class Reading:
    sentences: Sequence[str]
    """The title is the first."""
    folded: Sequence[str]
    words: Sequence[str]
    """Each once, without the signs. The next four run beside it."""
    keys: Indexes
    rarity: Matrix
    is_content: NDArray[np.bool_]
    tags: NDArray[np.str_]
    tokens: Indexes
    """The text, as places in `words`. The last two run beside it."""
    sentence_of: Indexes
    starts: Indexes


def read(prose: Prose) -> Reading:
    texts = (sentence for passage in prose.passages for sentence in sentences(passage.text))
    parts = (part for text in (" ".join(prose.title.split()), *texts) for part in _PARTS.findall(text))
    whole = [part for part in parts if any(map(str.isalnum, part))]
    folded = fold("\n".join(whole))
    found = [word for word in tag(folded) if word.text[0].isalnum()]
    tags = {word.text: word.tag for word in found}
    words, places = list(tags), {word: at for at, word in enumerate(tags)}
    starts = np.array([word.start for word in found], np.int64)
    return Reading(
        whole,
        folded.split("\n") if whole else [],
        words,
        keys_of(words),
        rarity_of(words),
        np.array([is_content(word) for word in words], np.bool_),
        np.array(list(tags.values()), np.str_),
        np.array([places[word.text] for word in found], np.int64),
        np.searchsorted(np.cumsum([len(part) + 1 for part in whole]), starts, "right"),
        starts,
    )


def keys_of(words: Sequence[str]) -> Indexes:
    return np.array([zlib.crc32(word.encode()) for word in words], np.int64)


def rarity_of(words: Sequence[str]) -> Matrix:
    rarity: Matrix = np.minimum(word_vectors().idf(words), _RAREST)
    return rarity
