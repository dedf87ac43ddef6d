"""A classifier: members that each score every category, and the weights that make them probabilities."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from zhangfa.analyses.classify.encoder import Encoder
from zhangfa.analyses.classify.network import MultiScaleNetwork
from zhangfa.analyses.classify.settings import SURE_FROM
from zhangfa.analyses.classify.terms import Terms
from zhangfa.analyses.text.vectors import Matrix, unit, word_vectors
from zhangfa.analyses.text.words import cut, is_content, tag

TERMS, VECTORS, MEANING, NETWORK = "terms", "vectors", "meaning", "network"
_MOST_WORDS = 8


class Linear(NamedTuple):
    weights: Matrix
    """A row for each category."""
    bias: Matrix


class Mix(NamedTuple):
    weights: Mapping[str, float]
    """By member."""
    noise: float
    """The share of documents that are filed where nothing in their text would put them."""
    knee: float
    """A score further than this above the median counts for ever less, or it would be overconfident."""

    def probabilities(self, scores: Mapping[str, Matrix]) -> Matrix:
        """For one text or a row for each of many."""
        mixed = np.sum(
            [weight * scores[member].astype(np.float64) for member, weight in self.weights.items()], axis=0
        )
        mixed = self.knee * np.arcsinh((mixed - np.median(mixed, -1, keepdims=True)) / self.knee)
        raised = np.exp(mixed - mixed.max(-1, keepdims=True))
        chances: Matrix = (1 - self.noise) * raised / raised.sum(
            -1, keepdims=True
        ) + self.noise / mixed.shape[-1]
        return chances


class Verdict(NamedTuple):
    ranked: tuple[tuple[str, float], ...]
    """Every category with its probability, the likeliest first; none for a text without words."""
    doubt: str | None
    """None when it is sure; else `empty`, `unfamiliar` (unlike the examples) or `close`."""
    words: tuple[str, ...] = ()
    """Those that spoke most for the first category."""


@dataclass(frozen=True, eq=False)
class Classifier:
    categories: tuple[str, ...]
    mix: Mix
    characters: int
    linear: Mapping[str, Linear] = field(default_factory=dict)
    terms: Terms | None = None
    familiar_from: float = -np.inf
    """A text whose best score by terms is lower is unlike what was taught."""
    networks: tuple[MultiScaleNetwork, ...] = ()
    """One member together."""
    encoder: Encoder | None = None
    fine_tuned: bool = False

    def classify(self, text: str, sure_from: float = SURE_FROM) -> Verdict:
        reading = Reading(text[: self.characters], self.encoder)
        if not any(map(str.isalpha, reading.text)):
            return Verdict((), "empty")
        scores = self.scores(reading)
        chances = self.mix.probabilities(scores)
        order = np.argsort(-chances, kind="stable")
        doubt = (
            None if self.is_sure(scores, sure_from) else "close" if self.is_sure(scores, 0) else "unfamiliar"
        )
        ranked = tuple((self.categories[at], float(chances[at])) for at in order)
        words = _heaviest_words(reading.text, self._evidence(reading, order[0]))
        # Where no word speaks for the category, it leads only by the members' biases.
        return Verdict(ranked, doubt if doubt or words else "unfamiliar", words)

    def is_sure(self, scores: Mapping[str, Matrix], sure_from: float = SURE_FROM) -> NDArray[np.bool_]:
        """For one text or a row for each of many."""
        familiar = scores[TERMS].max(-1) >= self.familiar_from if self.terms else True
        sure: NDArray[np.bool_] = (self.mix.probabilities(scores).max(-1) >= sure_from) & familiar
        return sure

    def scores(self, reading: "Reading") -> dict[str, Matrix]:
        scores = {}
        for member, (weights, bias) in self.linear.items():
            if member == TERMS and self.terms:
                columns, values = self.terms.weigh(reading.text)
                scores[member] = weights[:, columns] @ values + bias
            else:
                scores[member] = weights @ reading.dense(member) + bias
        if self.networks:
            scores[NETWORK] = reading.through(self.networks)[0]
        return scores

    def _evidence(self, reading: "Reading", category: int) -> Matrix:
        """For each character: what it adds to the category's score, or else the attention that it got."""
        if self.terms:
            weights = self.linear[TERMS].weights
            return self.terms.spread(reading.text, weights[category] - self._mean_weights)
        evidence = np.zeros(len(reading.text), np.float32)
        if self.networks and self.encoder:
            attention = reading.through(self.networks)[1]
            for (start, end), weight in zip(self.encoder.spans(reading.text), attention, strict=True):
                evidence[start:end] += weight / max(end - start, 1)
        return evidence

    @cached_property
    def _mean_weights(self) -> Matrix:
        mean: Matrix = self.linear[TERMS].weights.mean(0)
        return mean


@dataclass(eq=False)
class Reading:
    """One text, as each member takes it."""

    text: str
    encoder: Encoder | None

    @cached_property
    def encoded(self) -> torch.Tensor:
        assert self.encoder is not None
        return self.encoder.read(self.encoder.tokens(self.text))

    def dense(self, member: str) -> Matrix:
        return mean_vector(self.text) if member == VECTORS else self.encoded.float().mean(0).numpy()

    @torch.no_grad()
    def through(self, networks: Sequence[MultiScaleNetwork]) -> tuple[Matrix, Matrix]:
        """Their mean scores and attention."""
        tokens = self.encoded[None].to(networks[0].decide.weight)
        mask = torch.ones(tokens.shape[:2], dtype=torch.bool, device=tokens.device)
        outputs = zip(*(network(tokens, mask) for network in networks), strict=True)
        scores, attention = (torch.cat(each).mean(0).cpu().numpy() for each in outputs)
        return scores, attention


def mean_vector(text: str) -> Matrix:
    counts, vectors = Counter(filter(is_content, cut(text))), word_vectors()
    words = list(counts)
    weights = (1 + np.log(np.array([counts[word] for word in words], np.float32))) * vectors.idf(words)
    return unit(weights @ vectors.embed(words))


def _heaviest_words(text: str, evidence: Matrix) -> tuple[str, ...]:
    totals: dict[str, float] = defaultdict(float)
    as_written: dict[str, str] = {}
    for word, _, start in tag(text):
        if len(word) > 1 and is_content(word):
            totals[word] += float(evidence[start : start + len(word)].sum())
            as_written.setdefault(word, text[start : start + len(word)])
    heaviest = sorted(totals, key=lambda word: -totals[word])[:_MOST_WORDS]
    return tuple(as_written[word] for word in heaviest if totals[word] > 0)
