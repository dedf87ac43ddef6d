"""How long a summary may be."""

import math
from typing import NamedTuple

from zhangfa.analyses.text.words import is_chinese

_FEWEST, _FOR_EACH, _MOST = 120, 160, 1000
_LATIN = 3
"""English takes about this many characters for one of Chinese."""


class Length(NamedTuple):
    """Both are limits. A space or line break between sentences counts as a character."""

    characters: float = math.inf
    sentences: float = math.inf


def natural_length(text: str, documents: int) -> Length:
    """A paragraph for a notice, and at most a page. It grows with the root of the text's length."""
    scale = 1 if is_chinese(text) else _LATIN
    size = len(text) / scale
    wanted = max(4 * math.sqrt(size), _FOR_EACH * (documents + 0.5))
    return Length(scale * round(max(min(wanted, size / 2, _MOST), _FEWEST)))
