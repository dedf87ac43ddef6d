"""Text as pairs of neighbouring units. A unit is a Chinese character, a digit or a Latin word."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import count, pairwise

import numpy as np
from scipy import sparse

from zhangfa.analyses.summarize.reading import Reading
from zhangfa.analyses.text.vectors import Matrix
from zhangfa.analyses.text.words import fold

_UNIT = re.compile(r"[a-z]+|[^\W_]")
_BITS = 31


class Pairs:
    """Every occurrence of a pair in the sentences' cores, and the distinct pairs among them."""

    def __init__(self, reading: Reading) -> None:
        units: dict[str, int] = defaultdict(count().__next__)
        words: dict[tuple[str, str], int] = defaultdict(count().__next__)
        found = [
            (at, units[unit], words[word.text, word.tag], place, word.start)
            for at, sentence in enumerate(reading.sentences)
            for place, word in enumerate(sentence.words)
            if word.start + len(word.text) > sentence.opening.core
            for unit in _UNIT.findall(word.text)
        ]
        sentence, unit, word, place, start = np.array(found, np.int64).reshape(-1, 5).T
        left = np.flatnonzero(sentence[:-1] == sentence[1:])
        self.units, self.words = dict(units), list(words)
        self.unit_counts = np.bincount(unit, minlength=len(units))
        self.keys, self.pair = np.unique(unit[left] << _BITS | unit[left + 1], return_inverse=True)
        self.ends = (self.keys >> _BITS, self.keys & (1 << _BITS) - 1)
        """The two units of each distinct pair."""
        self.sentence, self.word_ends = sentence[left], (word[left], word[left + 1])
        self.gap = place[left + 1] - place[left]
        """0 inside a word, 1 between words, and more across punctuation."""
        self._starts = start[left + 1]
        shape = (len(reading.sentences), len(self.keys))
        self.counts = sparse.csr_array((np.ones(len(left), np.float32), (self.sentence, self.pair)), shape)
        """A row for each sentence, and a column for each distinct pair."""

    @cached_property
    def held(self) -> sparse.csr_array:
        return self.counts.sign()

    @cached_property
    def sizes(self) -> Matrix:
        """How many distinct pairs each sentence has; at least 1."""
        sizes: Matrix = np.maximum(self.held.sum(1), 1)
        return sizes

    def held_before(self, sentence: int, end: int) -> list[int]:
        own = slice(*np.searchsorted(self.sentence, [sentence, sentence + 1]))
        return sorted(set(self.pair[own][self._starts[own] < end].tolist()))

    def counted_in(self, texts: Iterable[str]) -> Matrix:
        """How often each distinct pair occurs in other texts."""
        found = [
            self.units[first] << _BITS | self.units[second]
            for text in texts
            for first, second in pairwise(_UNIT.findall(fold(text)))
            if first in self.units and second in self.units
        ]
        keys = np.array(found, np.int64)
        known = np.searchsorted(self.keys, keys[np.isin(keys, self.keys)])
        return np.bincount(known, minlength=len(self.keys)).astype(np.float32)
