"""Stretches of a paragraph with the words around them. A paragraph may be a whole file, so those are cut."""

from collections.abc import Sequence
from itertools import pairwise

_REACH = 400


def around(text: str, spans: Sequence[tuple[int, int]]) -> list[str]:
    """What comes before the first span, that span, what lies between it and the next, and so on."""
    cuts = [0, *(end for span in spans for end in span), len(text)]
    first, *middle, last = (text[start:end] for start, end in pairwise(cuts))
    inner = [_shortened(piece) if at % 2 else piece for at, piece in enumerate(middle)]
    return [tail(first, _REACH), *inner, head(last, _REACH)]


def head(text: str, length: int) -> str:
    return f"{text[:length]}…" if len(text) > length else text


def tail(text: str, length: int) -> str:
    return f"…{text[-length:]}" if len(text) > length else text


def _shortened(text: str) -> str:
    return f"{text[:_REACH]} … {text[-_REACH:]}" if len(text) > 2 * _REACH else text
