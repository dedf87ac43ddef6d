"""What the default method knows: features of each paragraph, and of each span that may be a group."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.discourse.cohesion import Likeness, block_means, cohesion_of, terms_of
from zhangfa.analyses.discourse.lists import list_ends, list_features, next_items
from zhangfa.analyses.discourse.reading import Reading
from zhangfa.analyses.text.vectors import Matrix

WIDEST = 40
"""The most paragraphs in a group that the chart considers."""
_STEP = 80
_LONG = 64
"""Texts of this many paragraphs and more are all alike long."""
_NEIGHBOURS = 4
_ENDINGS = (":", ";", "。.", "?", ",、", '”")')
_OPENINGS = (
    r"这|此|其[中实他]|它|他|她|该|那|上述|以上|前者|后者",
    r"但|然而|不过|可是|当然|相反|而|反之|尽管|诚然|however|but\b",
    r"因此|所以|于是|可见|由此|因而|从而|正[是因]|为此|thus|therefore",
    r"总之|综上|总而言之|总的|综合|概[而括]|in (?:sum|conclusion|short)",
    r"另外|此外|同时|同样|与此|另一|除了?|再[者如就]|还有|不仅|moreover|in addition",
    r"例如|比如|譬如|如|据|以.{1,12}为例|for (?:example|instance)",
    r"所谓|.{1,14}(?:是指|是一[种个项门])",
    r"本[文章节]|笔者|下面|this (?:paper|section|chapter)",
    r"如[前上]所|[前上][面文]|在.{2,20}之后",
)
_PATTERNS = [re.compile(f"^(?:{opening})") for opening in _OPENINGS] + [
    re.compile(pattern)
    for pattern in (
        r"(?:以下|如下|下列|下述|[几两二三四五六][个点种方类条]).{0,16}$",
        r"本文|笔者|拟|试图",
        r".(?:首先|第一,|其一|一是)",
        r".(?:其次|第二,|其二|二是)",
        r"[如见][图表]",
        r"^[^。,]{1,14}:.",
        r"^[^。]{0,50}[也还又更]",
        r"^[^。]{0,60}\?",
    )
]


class Evidence(NamedTuple):
    paragraphs: Matrix
    spans: NDArray[np.float16]
    """By first paragraph and size less one. Spans that run past the end hold anything."""


def evidence_of(text: Sequence[Reading]) -> Evidence:
    """A long text is measured in overlapping stretches. It has two paragraphs or more."""
    terms, following = [terms_of(reading) for reading in text], next_items(text)
    widest = min(WIDEST, len(text))
    cohesion, spans = [], []
    for start in range(0, len(text), _STEP):
        first = max(start - WIDEST // 2, 0)
        likeness, features = cohesion_of(terms[first : start + _STEP + WIDEST])
        kept = slice(start - first, start - first + _STEP)
        cohesion.append(features[kept])
        spans.append(_span_cohesion(likeness, widest)[kept])
    paragraphs = np.hstack([np.vstack(cohesion), list_features(text, following), _looks(text)])
    joined = np.concatenate([np.concatenate(spans), _span_shapes(text, following, widest)], -1)
    return Evidence(paragraphs, joined.astype(np.float16))


def _looks(text: Sequence[Reading]) -> Matrix:
    """Lengths, punctuation, stock phrases and place, and the habits of the whole text."""
    sizes = np.log1p([(len(r.text), len(r.opening), len(r.closing), r.sentences) for r in text])
    endings = np.array([[r.text.endswith(tuple(ending)) for ending in _ENDINGS] for r in text])
    phrases = [[bool(pattern.search(r.text)) for pattern in _PATTERNS] for r in text]
    latin = [len(r.text.encode("ascii", "ignore")) / (len(r.text) + 1) for r in text]
    titles = ~endings.any(1) & (sizes[:, 0] < np.log(40))
    marked = [bool(r.marker.scheme) for r in text]
    habits = np.column_stack([sizes[:, 0], titles, marked, endings[:, 0], latin])
    before, count = np.arange(len(text)), min(len(text), _LONG)
    after = before[::-1]
    place = [before / len(text), 1 / (1 + before), 1 / (1 + after), before == 1, after == 0]
    whole = np.tile([*habits.mean(0), titles[0], np.log(count), 1 / count], (len(text), 1))
    columns = [sizes, sizes - sizes.mean(0), endings, phrases, latin, titles, *place, whole]
    return np.column_stack(columns).astype(np.float32)


def _span_cohesion(likeness: Likeness, widest: int) -> NDArray[Any]:
    count = len(likeness.words)
    first, end = np.broadcast_arrays(
        np.arange(count)[:, None], np.arange(count)[:, None] + 1 + np.arange(widest)
    )
    views = np.stack([likeness.words, likeness.pairs, likeness.meaning, likeness.opening])
    inside, before, after, led, misled = block_means(
        views - views.sum(-1, keepdims=True) / (count - 1) * (1 - np.eye(count)),
        (first, end, first, end),
        (first, end, first - _NEIGHBOURS, first),
        (first, end, end, end + _NEIGHBOURS),
        (first, first + 1, first, end),
        (first, first + 1, end, end + _NEIGHBOURS),
    )
    echoes = np.stack([likeness.openings, likeness.starts])[:, first, np.minimum(end, count - 1)] * (
        end < count
    )
    return np.concatenate([inside, before, after, led, misled, echoes]).transpose(1, 2, 0)


def _span_shapes(text: Sequence[Reading], following: NDArray[np.int64], widest: int) -> NDArray[Any]:
    """A span's size, and how it lies on the typed lists."""
    count = len(text)
    first, size = np.broadcast_arrays(np.arange(count)[:, None], 1 + np.arange(widest))
    end = np.minimum(first + size, count)
    characters = np.cumsum([0, *(len(reading.text) for reading in text)])
    length = characters[end] - characters[first]
    ends, second = list_ends(following), np.minimum(first + 1, count - 1)
    farthest = np.maximum.accumulate(following[end - 1], 1)
    features = [
        np.log(size),
        size == 2,
        size / min(count, _LONG),
        np.log1p(length),
        length / (characters[-1] + 1) * max(count / _LONG, 1),
        following[first] == end,
        (following[first] > 0) & (following[first] < end),
        (following[first] > 0) & (ends[first] == end - 1),
        (following[second] > 0) & (ends[second] == end - 1),
        farthest >= end,
    ]
    return np.stack(features, -1)
