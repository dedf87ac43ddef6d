"""Fitting text into a picture without knowing the font that will draw it."""

import re
import unicodedata
from bisect import bisect_right

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+")


def one_line(text: str) -> str:
    """Without the characters that XML cannot hold, or that would reverse the rest of the line."""
    return _UNPRINTABLE.sub(" ", text)


def shortened(text: str, size: int, room: int) -> str:
    text = text[:room]
    if text_width(text, size) <= room:
        return text
    kept = bisect_right(range(1, len(text)), room, key=lambda end: text_width(f"{text[:end]}…", size))
    return f"{text[:kept]}…"


def text_width(text: str, size: int) -> int:
    """An estimate, to which the text is then fitted, so that it stays in its box whatever the font."""
    return round(size * sum(map(_ems, text)))


def _ems(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    return 0.32 if character in " ,.-fijlrtI" else 0.86 if character in "mwMW…" else 0.6
