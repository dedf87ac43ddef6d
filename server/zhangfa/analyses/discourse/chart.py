"""Sums and maxima over all n-ary trees. Groups have a greatest size, so time is linear in the text.

Scores are (texts, first paragraph, size less one). Single paragraphs and the root score nothing.
"""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

_NEVER = -1e5


def log_partition(scores: Tensor, counts: Tensor) -> Tensor:
    return _inside(scores, counts, lambda ways: ways.logsumexp(-1))


def marginals(scores: Tensor, counts: Tensor) -> Tensor:
    """The chance that each span is a group."""
    return _gradient(scores, lambda free: log_partition(free, counts))


def best_tree(gains: Tensor, counts: Tensor) -> Tensor:
    """Marks the groups of the tree with the greatest total."""
    return _gradient(gains, lambda free: _inside(free, counts, lambda ways: ways.max(-1).values)) > 0.5


def possible_groups(scores: Tensor, counts: Tensor) -> Tensor:
    first, size = (torch.arange(length, device=scores.device) for length in scores.shape[1:])
    limit = counts[:, None, None]
    return (size > 0) & (first[:, None] + size < limit) & (size + 1 < limit)


def _gradient(scores: Tensor, total: Callable[[Tensor], Tensor]) -> Tensor:
    with torch.enable_grad():
        free = scores.detach().double().requires_grad_()
        return torch.autograd.grad(total(free).sum(), free)[0]


def _inside(scores: Tensor, counts: Tensor, combine: Callable[[Tensor], Tensor]) -> Tensor:
    """`units` holds spans as one unit, by first paragraph; `rows` as one or several, by last."""
    texts, length, widest = scores.shape
    own = scores.masked_fill(~possible_groups(scores, counts), _NEVER).unbind(-1)
    units = rows = scores.new_zeros(texts, length, 1)
    for less in range(1, widest):
        several = combine(units[:, : length - less] + rows[:, less:])
        unit = several + own[less][:, : length - less]
        row = combine(torch.stack([several, unit], -1))
        units = torch.cat([units, functional.pad(unit, (0, less), value=_NEVER)[..., None]], -1)
        rows = torch.cat([functional.pad(row, (less, 0), value=_NEVER)[..., None], rows], -1)
    # The root's children, from the right: `ahead` holds the totals of what remains after each size.
    ahead = functional.pad(scores.new_zeros(texts, 1), (0, widest - 1), value=_NEVER)
    within = (torch.arange(length, device=scores.device)[:, None] < counts).unbind()
    for real, starting in zip(reversed(within), reversed(units.unbind(1)), strict=True):
        ahead = torch.cat([combine(starting + ahead).where(real, 0)[:, None], ahead[:, :-1]], -1)
    return ahead[:, 0]
