"""One arm of the Siamese LSTM. Both sentences of a pair go through it."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding, normalize

from zhangfa.analyses.text.recurrent import BiLSTM

SPELLING = 256
_DROPOUT = 0.1


class Lexicon(NamedTuple):
    """A row for each distinct word."""

    vectors: Tensor
    rarity: Tensor
    pieces: Tensor
    """Rows of the network's embedding for the word and its characters; 0 for none."""
    spelling: Tensor
    """A fixed random code of its characters, by which even unknown names and numbers match."""


class SiameseArm(nn.Module):
    """Untrained, it gives nearly the IDF-weighted mean. The LSTM learns each word's weight and sense."""

    def __init__(self, width: int, pieces: int, meaning: int, hidden: int) -> None:
        super().__init__()
        self.sizes = {"meaning": meaning, "hidden": hidden}
        self.shared = nn.Linear(width, meaning, bias=False)
        self.pieces = nn.EmbeddingBag(pieces, meaning, mode="sum", padding_idx=0)
        self.lstm = BiLSTM(meaning + 1, hidden)
        self.sense = nn.Linear(2 * hidden, meaning)
        self.weigh = nn.Linear(2 * hidden, 2)
        self.scales = nn.Parameter(torch.tensor([0.75 / meaning**0.5, 0.75 / SPELLING**0.5]).log())
        nn.init.orthogonal_(self.shared.weight)
        for start_at_zero in (self.pieces.weight, *self.sense.parameters(), *self.weigh.parameters()):
            nn.init.zeros_(start_at_zero)

    def forward(self, lexicon: Lexicon, words: Tensor, mask: Tensor) -> Tensor:
        meaning, spelling = self.halves(lexicon, words, mask)
        return torch.cat([meaning * self.scales[0].exp(), spelling * self.scales[1].exp()], -1)

    def halves(self, lexicon: Lexicon, words: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """What the sentence means and how it is spelt, each of length 1."""
        distinct, places = torch.unique(words, return_inverse=True)
        table = self.shared(lexicon.vectors[distinct]) + self.pieces(lexicon.pieces[distinct])
        meanings, rarity = embedding(places, table), lexicon.rarity[words][..., None]
        states = self.lstm(torch.cat([meanings * 4, rarity / 4 - 1], -1), mask)
        states = dropout(states, _DROPOUT, self.training)
        weights = (self.weigh(states).sigmoid() * rarity * mask[..., None]).mT
        meaning = weights[:, :1] @ (meanings + self.sense(states))
        spelling = weights[:, 1:] @ embedding(words, lexicon.spelling)
        return normalize(meaning[:, 0]), normalize(spelling[:, 0])
