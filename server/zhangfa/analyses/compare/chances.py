"""From two logits to the two answers.

One project has one subject, so P(project) = P(subject) × P(project, given the subject). The first answer
therefore never exceeds the second, and a pair may be labelled for either question alone.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy

_PRIOR = 2.0
"""Holds the calibration near none when there are few pairs to fit it on."""


def chances_of(logits: Tensor) -> Tensor:
    given, subject = logits.sigmoid().unbind(-1)
    return torch.stack([given * subject, subject], -1)


def log_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """A label is NaN for a question that nobody answered."""
    labels = labels.expand_as(logits)
    known = ~labels.isnan()
    return binary_cross_entropy(chances_of(logits)[known].clamp(1e-6, 1 - 1e-6), labels[known])


class Calibration(nn.Module):
    """Platt's scaling of each logit."""

    slope: Tensor
    shift: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("slope", torch.ones(2))
        self.register_buffer("shift", torch.zeros(2))

    def forward(self, logits: Tensor) -> Tensor:
        return chances_of(logits * self.slope + self.shift)

    def fit(self, logits: Tensor, labels: Tensor) -> None:
        change = torch.zeros(2, 2, device=logits.device, requires_grad=True)
        optimizer = torch.optim.LBFGS([change], max_iter=50, line_search_fn="strong_wolfe")

        def loss() -> Tensor:
            optimizer.zero_grad()
            total = log_loss(logits * change[0].exp() + change[1], labels)
            total = total + _PRIOR * change.square().sum() / len(labels)
            total.backward()  # type: ignore[no-untyped-call]
            return total

        optimizer.step(loss)  # type: ignore[no-untyped-call]
        self.slope, self.shift = change[0].detach().exp(), change[1].detach()
