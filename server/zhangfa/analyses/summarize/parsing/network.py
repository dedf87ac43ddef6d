"""A BiLSTM with a biaffine score for every arc (Dozat and Manning, 2017)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, leaky_relu

from zhangfa.analyses.text.recurrent import BiLSTM

_SIGN, _ARC, _LABEL = 32, 96, 96
_FARTHEST = 20
_DROPOUT = 0.25
SIGNS = 4
"""Learned embeddings for each word: its tag, its first and last characters, and itself."""


class BiaffineNetwork(nn.Module):
    def __init__(self, width: int, signs: int, relations: int, hidden: int) -> None:
        super().__init__()
        self.hidden = hidden
        self.signs = nn.Embedding(signs, _SIGN)
        nn.init.normal_(self.signs.weight, std=0.2)
        self.layers = nn.ModuleList([BiLSTM(width + SIGNS * _SIGN, hidden), BiLSTM(2 * hidden, hidden)])
        self.ends = nn.Linear(2 * hidden, 2 * _ARC)
        self.biaffine = nn.Linear(_ARC, _ARC)
        nn.init.zeros_(self.biaffine.weight)
        self.reach = nn.Linear(_ARC, 2 * _FARTHEST + 1)
        self.label = nn.Sequential(nn.Linear(4 * hidden, _LABEL), nn.ReLU(), nn.Linear(_LABEL, relations))

    def forward(self, vectors: Tensor, signs: Tensor, mask: Tensor) -> Tensor:
        states = self._dropped(torch.cat([vectors * 5, self.signs(signs).flatten(2) * 2], -1))
        states = self._dropped(self.layers[0](states, mask))
        return self._dropped(states + self.layers[1](states, mask))

    def arcs(self, states: Tensor, mask: Tensor) -> Tensor:
        """[sentence, word, head]. A word that heads itself is the root."""
        words, heads = leaky_relu(self.ends(states), 0.1).chunk(2, -1)
        places = torch.arange(mask.shape[1], device=mask.device)
        offsets = (places - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        paired = self.biaffine(words) @ heads.mT
        scores: Tensor = paired + self.reach(words).gather(2, offsets.expand_as(paired))
        return scores.masked_fill(~mask[:, None], -1e4)

    def relations(self, states: Tensor, heads: Tensor) -> Tensor:
        """`heads` count from 1, with 0 for the root."""
        above = states.gather(1, (heads - 1).clamp(min=0)[..., None].expand_as(states))
        scores: Tensor = self.label(torch.cat([states, above * (heads > 0)[..., None]], -1))
        return scores

    def _dropped(self, states: Tensor) -> Tensor:
        """One mask for all of a sentence's words."""
        if not self.training:
            return states
        return states * dropout(torch.ones_like(states[:, :1]), _DROPOUT)
