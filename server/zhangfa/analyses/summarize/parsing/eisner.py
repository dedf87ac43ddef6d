"""Eisner's algorithm: the best projective tree with one root, for a batch of sentences at once."""

from collections.abc import Sequence

import numpy as np

from zhangfa.analyses.text.vectors import Matrix


def best_trees(scores: Matrix, lengths: Sequence[int]) -> list[list[int]]:
    """`scores[sentence, word, head]`, the diagonal being for the root. Heads count from 1; 0 is the root."""
    arcs = np.ascontiguousarray(scores.transpose(1, 2, 0))
    size = len(arcs)
    # Charts are [width, word, sentence]. A span headed at its left end grows `right`. Each is filed
    # under its first word or its last (`_to`), so that all the splits of one width are plain slices.
    right, right_to, left, left_to, open_right, open_left_to = np.zeros((6, *arcs.shape), np.float32)
    for width in range(1, size):
        count = size - width
        inner = (right[:width, :count] + left_to[:width, width:][::-1]).max(0)
        open_right[width, :count] = inner + arcs.diagonal(-width).T
        open_left_to[width, width:] = inner + arcs.diagonal(width).T
        splits = open_right[1 : width + 1, :count] + right_to[:width, width:][::-1]
        right[width, :count] = right_to[width, width:] = splits.max(0)
        splits = left[:width, :count] + open_left_to[1 : width + 1, width:][::-1]
        left[width, :count] = left_to[width, width:] = splits.max(0)

    def trace(at: int, length: int) -> list[int]:
        def best(first: Matrix, second: Matrix) -> int:
            return int((first + second[::-1]).argmax()) if len(first) > 1 else 0

        root = best(left[:length, 0, at] + scores[at].diagonal()[:length], right_to[:length, length - 1, at])
        heads, spans = [0] * length, [(root, 0), (root, length - 1)]
        while spans:
            head, edge = spans.pop()
            if not (width := abs(edge - head)):
                continue
            if edge > head:
                child = head + 1 + best(open_right[1 : width + 1, head, at], right_to[:width, edge, at])
            else:
                child = edge + best(left[:width, edge, at], open_left_to[1 : width + 1, head, at])
            heads[child] = head + 1
            low, high = sorted((head, child))
            split = low + best(right[: high - low, low, at], left_to[: high - low, high, at])
            spans += (child, edge), (low, split), (high, split + 1)
        return heads

    return [trace(at, length) for at, length in enumerate(lengths)]
