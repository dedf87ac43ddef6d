"""The words that two matching passages have in common, in any order."""

from collections.abc import Sequence
from itertools import pairwise

from zhangfa.analyses.text.words import Word, is_content, tag


def marked(a: str, b: str) -> tuple[list[str], list[str]]:
    """Each text in pieces that are by turns its own and shared. The first is its own, and may be empty."""
    in_a, in_b = ([word for word in tag(text) if any(map(str.isalnum, word.text))] for text in (a, b))
    return _pieces(a, in_a, in_b), _pieces(b, in_b, in_a)


def _pieces(text: str, own: Sequence[Word], other: Sequence[Word]) -> list[str]:
    words = [word.text for word in other]
    # A word that is in every text counts only beside a neighbour that it has in the other too.
    telling = {word for word in words if len(word) > 1 and is_content(word)}
    neighbours = set(pairwise(words))
    joined = [False, *((a.text, b.text) in neighbours for a, b in pairwise(own)), False]
    cuts = [0]
    for at, word in enumerate(own):
        end = word.start + len(word.text)
        if joined[at]:
            cuts[-1] = end
        elif joined[at + 1] or word.text in telling:
            cuts += [word.start, end]
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]
