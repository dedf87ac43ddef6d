"""Typed lists: which numbered paragraph continues which."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.discourse.reading import Reading
from zhangfa.analyses.text.vectors import Matrix

_KINDS = (
    ("bullet",),
    ("1.", "1、", "1"),
    ("(1)", "1)"),
    ("①",),
    ("一、", "(一)"),
    ("1.1",),
    ("1.1.1", "1.1.1.1"),
    ("第条",),
    ("第章", "第节", "第部分"),
    ("第一", "其一", "一是"),
    ("首先", "一方面", "first"),
    ("a)", "(a)", "a.", "A."),
)
_FARTHEST = 30


def next_items(text: Sequence[Reading]) -> NDArray[np.int64]:
    """For each paragraph, the one that continues its list, or 0."""
    following = np.zeros(len(text), np.int64)
    latest: dict[str, int] = {}
    for at, reading in enumerate(text):
        scheme, path = reading.marker
        before = latest.get(scheme)
        if scheme and before is not None and at - before <= (_FARTHEST if path else 2):
            earlier = text[before].marker.path
            if not path or (earlier[:-1] == path[:-1] and 0 < path[-1] - earlier[-1] <= 2):
                following[before] = at
        latest[scheme] = at
    return following


def list_ends(following: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each paragraph, the last item of its list, which may be itself."""
    ends = np.arange(len(following))
    for at in following.nonzero()[0][::-1]:
        ends[at] = ends[following[at]]
    return ends


def list_features(text: Sequence[Reading], following: NDArray[np.int64]) -> Matrix:
    places = np.arange(len(text))
    items = following.nonzero()[0]
    ahead, back, spanning = np.zeros((3, len(text)))
    ahead[items] = back[following[items]] = following[items] - items
    for item in items:
        spanning[item + 1 : following[item] + 1] += 1
    ended = (back > 0) & (ahead == 0)
    since_end = places - np.maximum.accumulate(np.where(ended, places, -1000))
    rows = [
        [
            *(scheme in kind for kind in _KINDS),
            bool(scheme),
            path[-1:] == (1,),
            path[-1:] > (1,),
        ]
        for scheme, path in (reading.marker for reading in text)
    ]
    chain = [ahead > 0, back > 0, np.log1p(ahead), np.log1p(back), spanning > 0, spanning > 1, ended]
    return np.column_stack([rows, *chain, (ahead > 0) & (back == 0), 1 / (1 + since_end)]).astype(np.float32)
