"""Made-up texts: each seed gives one that has nothing in common with another's."""

import random

from zhangfa.analyses.text.prose import plain_prose
from zhangfa.analyses.text.words import fold

_CHARACTERS = [c for c in map(chr, range(0x6C00, 0x7400)) if fold(c) == c]


def lines(seed, count=20):
    chance = random.Random(f"text {seed}")
    return ["".join(chance.choices(_CHARACTERS, k=chance.randint(25, 45))) + "。" for _ in range(count)]


def rewritten(original, seed=0):
    """About one character in twelve replaced, a sentence dropped, one added, and the halves swapped."""
    chance = random.Random(f"copy {seed}")
    changed = [
        "".join(chance.choice(_CHARACTERS) if chance.random() < 0.08 else c for c in line[:-1]) + "。"
        for line in original[1:]
    ]
    half = len(changed) // 2
    return [*changed[half:], *lines(f"added {seed}", 1), *changed[:half]]


def prose(*parts):
    return plain_prose([line for part in parts for line in part])
