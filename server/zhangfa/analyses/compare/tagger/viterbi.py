"""A CRF's best labels for many pieces at once. pytorch-crf traces each path back alone, in Python."""

import numpy as np

from zhangfa.analyses.compare.tagger.network import Head
from zhangfa.analyses.compare.tagger.reading import Indexes
from zhangfa.analyses.text.vectors import Matrix

_TOGETHER = 512


def best_labels(head: Head, scores: Matrix, cuts: Indexes) -> Indexes:
    """`scores` has a row for each character. A label that goes on with a span follows only that span."""
    first, moves, last = (
        weights.detach().cpu().numpy().copy()
        for weights in (head.crf.start_transitions, head.crf.transitions, head.crf.end_transitions)
    )
    source, target = np.indices(moves.shape)
    moves[(target > 0) & (target % 2 == 0) & (source != target) & (source != target - 1)] = -np.inf
    first[2::2] = -np.inf
    moves[0, 1::2] += float(head.leaning)
    first[1::2] += float(head.leaning)
    labels, lengths = np.zeros(len(scores), np.int64), np.diff(cuts)
    longest_first = np.argsort(-lengths)
    for at in range(0, len(lengths), _TOGETHER):
        pieces = longest_first[at : at + _TOGETHER]
        places = [cuts[pieces[lengths[pieces] > step]] + step for step in range(lengths[pieces[0]])]
        best = [np.ascontiguousarray(scores[places[0]].T) + first[:, None]]
        for here in places[1:]:
            best.append((best[-1][:, None, : len(here)] + moves[..., None]).max(0) + scores[here].T)
        following = labels[:0]
        for here, reached in zip(reversed(places), reversed(best), strict=True):
            reached[:, : len(following)] += moves[:, following]
            reached[:, len(following) :] += last[:, None]
            labels[here] = following = reached.argmax(0)
    return labels
