"""The published network: convolutions of three widths, a BiSRU on each, and soft attention."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from zhangfa.analyses.classify.settings import Architecture
from zhangfa.analyses.classify.sru import BiSRU

WIDTHS = (2, 3, 4)
CHANNELS, HIDDEN, ATTENTION = 128, 256, 256
_DROPOUT = 0.3


class MultiScaleNetwork(nn.Module):
    def __init__(self, inputs: int, categories: int, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        convolutions = [nn.Conv1d(inputs, CHANNELS, width) for width in WIDTHS if architecture.convolutions]
        self.convolutions = nn.ModuleList(convolutions)
        branches, width = (len(WIDTHS), CHANNELS) if convolutions else (1, inputs)
        self.recurrences = nn.ModuleList(
            BiSRU(width, HIDDEN) for _ in range(branches * architecture.recurrence)
        )
        fused = branches * (2 * HIDDEN if architecture.recurrence else width)
        attention = nn.Linear(fused, ATTENTION), nn.Tanh(), nn.Linear(ATTENTION, 1)
        self.attention = nn.Sequential(*attention) if architecture.attention else None
        self.dropout = nn.Dropout(_DROPOUT)
        self.decide = nn.Linear(fused, categories)

    def forward(self, tokens: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Scores for the categories, and the weight of each token. Rows are padded on the right."""
        channels = (tokens * mask[..., None]).transpose(1, 2)
        # Nothing is pooled, so padding keeps one output for each token.
        local = [
            convolve(functional.pad(channels, (0, width - 1))).relu().permute(2, 0, 1)
            for convolve, width in zip(self.convolutions, WIDTHS, strict=False)
        ] or [tokens.transpose(0, 1)]
        if self.recurrences:
            local = [read(steps, mask.T) for read, steps in zip(self.recurrences, local, strict=True)]
        fused = torch.cat(local, -1)
        merits = (
            self.attention(fused)[..., 0].float()
            if self.attention
            else torch.zeros_like(mask.T, dtype=torch.float)
        )
        weights = merits.masked_fill(~mask.T, -torch.inf).softmax(0)
        summary = torch.einsum("tb,tbf->bf", weights.to(fused.dtype), fused)
        return self.decide(self.dropout(summary)).float(), weights.T
