"""The default method's network: several small perceptrons for each logit, trained side by side."""

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, silu

from zhangfa.analyses.compare.chances import Calibration

_DROPOUT = 0.15

_MEMBERS, _WIDTH = 6, 32


class Committee(nn.Module):
    """Features are held to the range that training saw."""

    range: Tensor
    """Each feature's least, most, mean and spread."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.register_buffer("range", torch.ones(4, features))
        self.hidden = nn.Linear(features, _MEMBERS * 2 * _WIDTH)
        self.direct = nn.Linear(features, _MEMBERS * 2)
        self.output = nn.Parameter(torch.randn(_MEMBERS, 2, _WIDTH) / _WIDTH)
        self.calibration = Calibration()

    def measure(self, rows: Tensor) -> None:
        spread = rows.std(0, correction=0).clamp(min=0.02)
        self.range = torch.stack([rows.amin(0), rows.amax(0), rows.mean(0), spread])

    def widen(self, rows: Tensor) -> None:
        self.range[:2] = torch.stack(torch.cat([self.range[:2], rows]).aminmax(dim=0))

    def votes(self, rows: Tensor) -> Tensor:
        """Members by pairs by the two logits."""
        least, most, mean, spread = self.range
        rows = dropout((rows.clamp(least, most) - mean) / spread, _DROPOUT, self.training)
        hidden = silu(self.hidden(rows)).view(len(rows), *self.output.shape)
        logits: Tensor = (hidden * self.output).sum(-1) + self.direct(rows).unflatten(1, (-1, 2))
        return logits.transpose(0, 1)

    def forward(self, rows: Tensor) -> Tensor:
        return self.votes(rows).mean(0)
