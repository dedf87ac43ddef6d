"""Each line's marginals under a linear-chain CRF, which pytorch-crf does not give."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]


def marginals(scores: Scores, transitions: Scores) -> Scores:
    """Forward-backward on rescaled probabilities. A score of -inf rules a role out."""
    emitted = np.exp(scores - scores.max(axis=1, keepdims=True))
    moves = np.exp(transitions - transitions.max())
    forward, backward = emitted.copy(), np.ones_like(emitted)
    for at in range(1, len(scores)):
        state = forward[at - 1] @ moves
        forward[at] *= state / state.sum()
        state = moves @ (backward[-at] * emitted[-at])
        backward[-at - 1] = state / state.sum()
    joint = forward * backward
    return joint / joint.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]
