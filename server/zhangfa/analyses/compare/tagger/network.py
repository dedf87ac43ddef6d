"""Multi-feature embedding, a residual multi-kernel CNN, a BiLSTM and an LSTM, and CRFs on top."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torchcrf import CRF

from zhangfa.analyses.compare.tagger.reading import POSITIONS
from zhangfa.analyses.text.recurrent import BiLSTM

_WINDOW = 3
_KERNELS = ((1, 2), (3, 4), (5, 4))
"""Each size, and what the number of channels is divided by for it."""
_DROPPED = 0.1
_PAIR_WIDTH = 16


@dataclass(frozen=True, slots=True)
class Layers:
    width: int = 64
    hidden: int = 48
    multi_feature: bool = True
    """Without it, a character has only its own vector."""
    multi_kernel: bool = True


class MultiFeature(nn.Module):
    """The paper's CMFE: a weighted sum of the features, fused over a window, beside two deeper levels."""

    def __init__(self, parts: int, pairs: int, vector_width: int, width: int) -> None:
        super().__init__()
        self.parts, self.positions = nn.Embedding(parts, width), nn.Embedding(POSITIONS, width)
        self.pairs, self.widened = nn.Embedding(pairs, _PAIR_WIDTH), nn.Linear(_PAIR_WIDTH, width, bias=False)
        nn.init.normal_(self.pairs.weight, std=0.1)
        self.words = nn.Linear(vector_width, width, bias=False)
        self.weights = nn.Parameter(torch.tensor([0.6, 0.2, 0.2, 0.6, 0.5])[:, None].repeat(1, width))
        self.window = nn.Conv1d(width, width, _WINDOW, padding=_WINDOW // 2, bias=False)
        self.first = nn.Conv1d(width, width // 2, 3, padding=1)
        self.second = nn.Conv1d(width // 2, width // 2, 3, padding=1)

    def forward(self, characters: Tensor, columns: Tensor, vectors: Tensor, real: Tensor) -> Tensor:
        _, part, position, pair, *_ = columns.unbind(-1)
        features = (
            self.parts(part),
            self.positions(position),
            self.widened(self.pairs(pair)),
            self.words(vectors),
        )
        summed = characters * self.weights[0]
        for feature, weight in zip(features, self.weights[1:], strict=True):
            summed = summed.addcmul(feature, weight)
        summed = summed * real
        fused = (summed + _along(self.window, summed)) * real
        first = _along(self.first, fused).relu() * real
        return torch.cat([fused, first, _along(self.second, first).relu() * real], -1)


class Head(nn.Module):
    """Label 0 is outside any span; 2k + 1 begins a span of kind k, and 2k + 2 goes on with it."""

    leaning: Tensor
    """Added in decoding to the move from outside into a span: it trades precision for recall."""

    def __init__(self, inputs: int, kinds: int) -> None:
        super().__init__()
        self.scores = nn.Linear(inputs, 2 * kinds + 1)
        self.crf = CRF(2 * kinds + 1, batch_first=True)
        self.register_buffer("leaning", torch.zeros(1))


class TaggerNetwork(nn.Module):
    def __init__(
        self, characters: int, parts: int, pairs: int, vector_width: int, kinds: Sequence[int], layers: Layers
    ) -> None:
        super().__init__()
        self.layers, width, hidden = layers, 2 * layers.width, layers.hidden
        self.characters = nn.Embedding(characters, layers.width if layers.multi_feature else width)
        self.features = (
            MultiFeature(parts, pairs, vector_width, layers.width) if layers.multi_feature else None
        )
        self.kernels = nn.ModuleList(
            nn.Conv1d(width, width // share, size, padding=size // 2)
            for size, share in (_KERNELS if layers.multi_kernel else ())
        )
        self.norm = nn.LayerNorm(width)
        nn.init.constant_(self.norm.weight, 0.6)
        self.both_ways = BiLSTM(width, hidden)
        self.one_way = nn.LSTM(2 * hidden, hidden // 2, batch_first=True)
        self.heads = nn.ModuleList(Head(2 * hidden + hidden // 2, count) for count in kinds)

    def forward(self, columns: Tensor, vectors: Tensor, mask: Tensor) -> Tensor:
        """`columns` holds each place's character, part of speech, position and pair; padding comes last."""
        steps, real = self.characters(columns[..., 0]), mask[..., None].float()
        steps = self.features(steps, columns, vectors, real) if self.features else steps * real
        if self.kernels:
            steps = steps + torch.cat([_along(kernel, steps) for kernel in self.kernels], -1).relu()
        states = _thinned(self.both_ways(_thinned(self.norm(steps), self.training), mask), self.training)
        return torch.cat([states, self.one_way(states)[0]], -1)


def _along(convolution: nn.Module, steps: Tensor) -> Tensor:
    """As a 2-D convolution with the channels last, which spares copying the steps twice."""
    assert isinstance(convolution, nn.Conv1d)
    weight, reach = convolution.weight[:, :, None], convolution.kernel_size[0] // 2
    image = nn.functional.conv2d(steps[:, None].permute(0, 3, 1, 2), weight, convolution.bias, 1, (0, reach))
    return image.permute(0, 2, 3, 1).squeeze(1)


def _thinned(steps: Tensor, training: bool) -> Tensor:
    """Dropout of the same channels all along a sentence."""
    return steps * nn.functional.dropout(torch.ones_like(steps[:, :1]), _DROPPED) if training else steps
