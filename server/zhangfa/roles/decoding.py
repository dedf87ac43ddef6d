"""Each line's marginals under a linear-chain CRF, which pytorch-crf does not give."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]


def marginals(scores: Scores, transitions: Scores) -> Scores:
    """Forward-backward on rescaled probabilities. A score of -inf rules a role out."""
    emitted = np.exp(scores - scores.max(axis=1, keepdims=True))
    moves = np.exp(transitions - transitions.max())
    # Both directions go in one step, which costs more in calls than in arithmetic.
    both_emitted, both_moves = np.stack([emitted, emitted[::-1]], 1)[:, :, None], np.stack([moves, moves.T])
    reached = np.ones_like(both_emitted)
    for here, before, after in zip(both_emitted, reached, reached[1:], strict=False):
        np.matmul(before * here, both_moves, out=after)
        after /= np.add.reduce(after, 2, keepdims=True)
    joint = emitted * reached[:, 0, 0] * reached[::-1, 1, 0]
    return joint / joint.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]
