"""The default method: networks that score every span from the evidence, and the tree that they expect."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from zhangfa.analyses.discourse.chart import best_tree, log_partition, marginals
from zhangfa.analyses.discourse.evidence import Evidence
from zhangfa.analyses.discourse.examples import Example
from zhangfa.analyses.discourse.trees import Outline, spans_of
from zhangfa.analyses.text.loop import padded
from zhangfa.analyses.text.recurrent import BiLSTM, like_lengths


class Shape(NamedTuple):
    features: int
    span_features: int
    width: int
    members: int
    worth: float = 0.25
    """The chance from which a group adds to the expected F1."""


class Lesson(NamedTuple):
    evidence: Evidence
    groups: Tensor
    breaks: Tensor


class Standard(nn.Module):
    """Brings features to the mean and spread that they had in training."""

    mean: Tensor
    spread: Tensor

    def __init__(self, features: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(features))
        self.register_buffer("spread", torch.ones(features))

    def measure(self, rows: Tensor) -> None:
        self.mean, self.spread = rows.mean(0), rows.std(0, correction=0) + 0.02

    def forward(self, rows: Tensor) -> Tensor:
        return ((rows - self.mean) / self.spread).clamp(-5, 5)


class SpanNetwork(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width, narrow = shape.width, shape.width // 4
        self.read = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(shape.features, width), nn.GELU(), nn.Dropout(0.2)
        )
        self.context = BiLSTM(width, width // 2)
        self.gap = nn.Sequential(nn.Dropout(0.1), nn.Linear(4 * width, width), nn.GELU())
        self.opening, self.closing = nn.Linear(width, narrow + 1), nn.Linear(width, narrow + 1)
        self.inside = nn.Linear(shape.span_features, narrow + 1)
        self.score, self.boundary = nn.Linear(narrow, 1), nn.Linear(width, 1)

    def forward(self, paragraphs: Tensor, spans: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The spans' scores, and the logits of a break after each paragraph but the last."""
        own = self.read(paragraphs)
        states = functional.pad(torch.cat([own, self.context(own, mask)], -1) * mask[..., None], (0, 0, 1, 1))
        gaps = self.gap(torch.cat([states[:, :-1], states[:, 1:]], -1))
        widest = spans.shape[2]
        ends = functional.pad(self.closing(gaps[:, 1:]), (0, 0, 0, widest - 1)).unfold(1, widest, 1)
        hidden = self.inside(spans) + self.opening(gaps[:, :-1])[:, :, None] + ends.transpose(2, 3)
        direct, mixed = hidden.split([1, self.score.in_features], -1)
        return (direct + self.score(mixed.relu()))[..., 0] - 2, self.boundary(gaps[:, 1:-1])[..., 0] - 1


class Grouper(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.paragraphs, self.spans = Standard(shape.features), Standard(shape.span_features)
        self.members = nn.ModuleList(SpanNetwork(shape) for _ in range(shape.members))

    def inputs(self, texts: Sequence[Evidence]) -> tuple[Tensor, Tensor, Tensor]:
        device = self.spans.mean.device
        paragraphs, mask = padded([text.paragraphs for text in texts], device)
        widest = max(text.spans.shape[1] for text in texts)
        spans = np.zeros((*mask.shape, widest, self.shape.span_features), np.float16)
        for row, text in zip(spans, texts, strict=True):
            row[: text.spans.shape[0], : text.spans.shape[1]] = text.spans
        return self.paragraphs(paragraphs), self.spans(torch.from_numpy(spans).to(device).float()), mask

    def loss(self, member: nn.Module, lessons: Sequence[Lesson]) -> Tensor:
        """Summed: the trees' negative log likelihood, and that of the breaks."""
        paragraphs, spans, mask = self.inputs([lesson.evidence for lesson in lessons])
        scores, logits = member(paragraphs, spans, mask)
        groups, real = padded([lesson.groups for lesson in lessons], mask.device)
        gold = scores[real.nonzero()[:, 0], groups[real][:, 0], groups[real][:, 1]].sum()
        breaks, gaps = padded([lesson.breaks for lesson in lessons], mask.device)
        broken = functional.binary_cross_entropy_with_logits(logits[gaps], breaks[gaps], reduction="sum")
        total: Tensor = log_partition(scores, mask.sum(1)).sum() - gold + broken
        return total

    @torch.no_grad()
    def outlines(self, texts: Sequence[Evidence], worth: float | None = None) -> list[Outline]:
        outlines = {}
        for batch in like_lengths([len(text.paragraphs) for text in texts]):
            paragraphs, spans, mask = self.inputs([texts[at] for at in batch])
            votes = [member(paragraphs, spans, mask) for member in self.members]
            scores, logits = (torch.stack(part).mean(0) for part in zip(*votes, strict=True))
            chosen = best_tree(marginals(scores, mask.sum(1)) - (worth or self.shape.worth), mask.sum(1))
            for at, groups, breaks in zip(batch, chosen, logits.sigmoid().tolist(), strict=True):
                found = {(first, first + less) for first, less in groups.nonzero().tolist()}
                outlines[at] = Outline(found, breaks[: len(texts[at].paragraphs) - 1])
        return [outlines[at] for at in range(len(texts))]


def lesson_of(example: Example, evidence: Evidence) -> Lesson:
    count, widest, _ = evidence.spans.shape
    groups = [(first, last - first) for first, last in spans_of(example.root)]
    kept = sorted(group for group in groups if group[1] < min(widest, count - 1))
    breaks = torch.tensor([float(at in example.openings) for at in range(1, count)])
    return Lesson(evidence, torch.tensor(kept, dtype=torch.long).reshape(-1, 2), breaks)
