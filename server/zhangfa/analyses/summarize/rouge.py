"""Character ROUGE-N. It is a few lines, where `rouge-score` would bring NLTK and need a tokeniser."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple


class Scores(NamedTuple):
    rouge_1: float
    rouge_2: float
    mean_characters: float


def score(summaries: Sequence[str], references: Sequence[Sequence[str]]) -> Scores:
    both = list(zip(summaries, references, strict=True))
    first, second = (fmean(rouge(summary, wanted, n) for summary, wanted in both) for n in (1, 2))
    return Scores(first, second, fmean(map(len, summaries)))


def grams(text: str, n: int) -> Counter[str]:
    characters = "".join(filter(str.isalnum, text))
    return Counter(characters[at : at + n] for at in range(len(characters) - n + 1))


def f1(found: Counter[str], wanted: Counter[str]) -> float:
    return 2 * (found & wanted).total() / max(found.total() + wanted.total(), 1)


def rouge(summary: str, references: Sequence[str], n: int) -> float:
    """F1 without punctuation or space, as the mean over the references."""
    found = grams(summary, n)
    return fmean(f1(found, grams(reference, n)) for reference in references)
