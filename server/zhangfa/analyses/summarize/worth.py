"""The default model: each pair's chance of being in a person's summary, and each sentence's share of such."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from zhangfa.analyses.summarize.features import Features, with_chances
from zhangfa.analyses.summarize.pairs import Pairs
from zhangfa.analyses.text.vectors import Matrix

TIMES = 4
"""A pair has a chance of being there at least once, twice and so on."""


class Perceptron(nn.Module):
    """Features are held to the range that training saw, so a book is read as a very long paper."""

    centre: Tensor
    spread: Tensor
    least: Tensor
    most: Tensor

    def __init__(self, features: int, width: int, outputs: int) -> None:
        super().__init__()
        for name in ("centre", "spread", "least", "most"):
            self.register_buffer(name, torch.ones(features))
        self.hidden = nn.Linear(features, width)
        self.direct = nn.Linear(features, outputs)
        self.output = nn.Linear(width, outputs)

    def measure(self, rows: Tensor) -> None:
        self.centre, self.spread = rows.mean(0), rows.std(0, correction=0).clamp(min=0.05)
        self.least, self.most = rows.amin(0), rows.amax(0)

    def forward(self, rows: Tensor) -> Tensor:
        rows = (rows.clamp(self.least, self.most) - self.centre) / self.spread
        logits: Tensor = self.direct(rows) + self.output(torch.relu(self.hidden(rows)))
        return logits

    @torch.no_grad()
    def chances(self, rows: Matrix) -> Matrix:
        return torch.sigmoid(self(torch.from_numpy(rows))).numpy()


class Worth(NamedTuple):
    pairs: Matrix
    """A row for each distinct pair, and `TIMES` columns."""
    sentences: Matrix
    """By how much each sentence is better or worse than its pairs suggest."""


class WorthModel(NamedTuple):
    of_pairs: Perceptron
    of_sentences: Perceptron

    def worth(self, features: Features, pairs: Pairs) -> Worth:
        chances = np.minimum.accumulate(self.of_pairs.chances(features.pairs), axis=1)
        shares = self.of_sentences.chances(with_chances(features, pairs, chances))[:, 0]
        return Worth(chances, shares * pairs.sizes / np.maximum(pairs.held @ chances[:, 0], 1e-6))
