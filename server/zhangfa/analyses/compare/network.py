"""The published method's network: a match vector at each vertex, graph convolutions, and a classifier."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout

from zhangfa.analyses.compare.chances import Calibration
from zhangfa.analyses.compare.graph import SIMILARITIES, ConceptGraph
from zhangfa.analyses.compare.reading import Indexes
from zhangfa.analyses.text.loop import padded
from zhangfa.analyses.text.vectors import word_vectors

_FILTERS, _ENCODING, _CLASSIFIER = 32, 64, 32
_WINDOW = 3
_DROPOUT = 0.3
_SIMILARITY_GAIN = 6.0
"""Four small numbers would otherwise be lost beside the Siamese encoding's 128."""


class Architecture(NamedTuple):
    """The paper's CG-Sim&Siam-GCN, or one of its ablations."""

    similarities: bool = True
    siamese: bool = True
    layers: int = 3


class SiameseEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.convolution = nn.Linear(_WINDOW * word_vectors().width, _FILTERS)
        self.dense = nn.Linear(_FILTERS, _ENCODING)

    def forward(self, texts: Sequence[Indexes]) -> Tensor:
        """The texts run end to end with a blank between them, which spares padding each to the longest."""
        device, blank = self.dense.weight.device, np.zeros(1, np.int64)
        rows = np.concatenate([blank, *(part for text in texts for part in (text, blank))])
        windows = word_vectors().matrix[rows[np.flatnonzero(rows)[:, None] + np.arange(_WINDOW) - 1]]
        states = self.dense(self.convolution(torch.from_numpy(windows).flatten(1).to(device)).relu()).relu()
        lengths = torch.tensor([len(text) for text in texts], device=device)
        return torch.segment_reduce(states, "max", lengths=lengths, initial=0.0, unsafe=True)


class GraphMatcher(nn.Module):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        self.encoder = SiameseEncoder()
        features = len(SIMILARITIES) * architecture.similarities + 2 * _ENCODING * architecture.siamese
        widths = [features, *[128 if architecture.siamese else 32] * architecture.layers]
        self.convolutions = nn.ModuleList(nn.Linear(*sizes) for sizes in pairwise(widths))
        self.classifier = nn.Sequential(
            nn.Linear(widths[-1], _CLASSIFIER), nn.ReLU(), nn.Linear(_CLASSIFIER, 2)
        )
        self.calibration = Calibration()

    def forward(self, graphs: Sequence[ConceptGraph]) -> Tensor:
        device = self.calibration.slope.device
        sizes = [len(graph.concepts) for graph in graphs]
        hidden, mask = padded(torch.split(self._matches(graphs), sizes), device)
        edges = np.zeros((*mask.shape, mask.shape[1]), np.float32)
        for block, graph in zip(edges, graphs, strict=True):
            scale = graph.weights.sum(0) ** -0.5
            block[: len(scale), : len(scale)] = scale[:, None] * graph.weights * scale
        spread = torch.from_numpy(edges).to(device)
        for convolution in self.convolutions:
            hidden = convolution(spread @ hidden).relu()
        logits: Tensor = self.classifier((hidden * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))
        return logits

    def _matches(self, graphs: Sequence[ConceptGraph]) -> Tensor:
        """A row for each vertex of each graph."""
        views = []
        if self.architecture.similarities:
            similarities = torch.from_numpy(np.concatenate([graph.similarities for graph in graphs]))
            views.append(_SIMILARITY_GAIN * similarities.sqrt().to(self.calibration.slope.device))
        if self.architecture.siamese:
            firsts = [words for graph in graphs for words in graph.words[: len(graph.concepts)]]
            seconds = [words for graph in graphs for words in graph.words[len(graph.concepts) :]]
            a, b = self.encoder(firsts + seconds).chunk(2)
            views.append(dropout(torch.cat([a * b, (a - b).abs()], 1), _DROPOUT, self.training))
        return torch.cat(views, 1)
