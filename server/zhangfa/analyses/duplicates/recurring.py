"""A library's own boilerplate: what recurs in many documents that otherwise differ."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from zhangfa.analyses.compare.boilerplate import without_boilerplate
from zhangfa.analyses.duplicates.prints import Sketch, sketch_of
from zhangfa.analyses.text.prose import Prose
from zhangfa.analyses.text.words import sentence_spans

MANY = 8
_OWN_RUN = 12
"""So many rare hashes in a row are a passage of the document's own. A copy's edits are scattered."""
_OWN_SHARE = 0.1
_SMOOTHING = 5
_Mask = NDArray[np.bool_]


def recurring_hashes(sketches: Sequence[Sketch]) -> Sketch:
    """Sorted. However many copies of one text there are, it is no boilerplate: they have little else."""
    hashes, holders = holder_counts(sketches)
    common, holders = hashes[holders >= MANY], holders[holders >= MANY]
    hashes, authors = holder_counts([one for one in sketches if _has_own_text(~among(one, common))])
    is_common = among(hashes, common)
    hashes, authors = hashes[is_common], authors[is_common]
    recurring: Sketch = hashes[authors >= np.maximum(MANY, holders[np.searchsorted(common, hashes)] / 4)]
    return recurring


def holder_counts(sketches: Sequence[Sketch]) -> tuple[Sketch, NDArray[np.intp]]:
    return np.unique(np.concatenate([np.empty(0, np.uint32), *map(np.unique, sketches)]), return_counts=True)


def among(hashes: Sketch, ordered: Sketch) -> _Mask:
    """Unlike `np.isin`, it does not sort the long side again for each document."""
    if not len(ordered):
        return np.zeros(len(hashes), bool)
    found: _Mask = ordered.take(np.searchsorted(ordered, hashes), mode="clip") == hashes
    return found


def in_recurring_passages(sketch: Sketch, recurring: Sketch) -> _Mask:
    """A common phrase here and there is no such passage."""
    votes = ndimage.convolve1d(among(sketch, recurring).astype(int), np.ones(_SMOOTHING, int), mode="mirror")
    mask: _Mask = votes > _SMOOTHING // 2
    return mask


def without_recurring(prose: Prose, recurring: Sketch) -> Prose:
    prose = without_boilerplate(prose)
    spans = [(at, *span) for at, one in enumerate(prose.passages) for span in sentence_spans(one.text)]
    texts = [prose.passages[at].text[start:end] for at, start, end in spans]
    sketch, places = sketch_of(texts)
    if not len(sketch) or not (mask := in_recurring_passages(sketch, recurring)).any():
        return prose
    # A sentence too short to be sampled goes with its neighbours.
    sampled, counts = np.unique(places, return_counts=True)
    shares = np.interp(np.arange(len(texts)), sampled, np.bincount(places, mask)[sampled] / counts)
    kept = groupby(np.flatnonzero(shares < 0.5).tolist(), key=lambda sentence: spans[sentence][0])
    passages = (prose.passages[at]._replace(text=" ".join(texts[n] for n in own)) for at, own in kept)
    return replace(prose, passages=tuple(passages))


def _has_own_text(rare: _Mask) -> bool:
    runs = np.diff(np.flatnonzero(np.concatenate([[True], ~rare, [True]]))) - 1
    return bool(runs[runs >= _OWN_RUN].sum() >= _OWN_SHARE * len(rare))
