"""The published method: how the pointer network learns from right-binarised trees, and how it parses."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from zhangfa.analyses.discourse.examples import Example
from zhangfa.analyses.discourse.pointer import REACH, Encoded, PointerNetwork
from zhangfa.analyses.discourse.reading import Reading
from zhangfa.analyses.discourse.trees import Outline, Split, binarised, merged
from zhangfa.analyses.text.loop import padded
from zhangfa.analyses.text.recurrent import like_lengths


class Lesson(NamedTuple):
    text: Sequence[Reading]
    splits: Tensor
    breaks: Tensor


def lesson_of(example: Example, text: Sequence[Reading]) -> Lesson:
    breaks = torch.tensor([float(at in example.openings) for at in range(1, len(text))])
    return Lesson(text, torch.tensor(binarised(example.root)), breaks)


def pointer_loss(network: PointerNetwork, lessons: Sequence[Lesson]) -> Tensor:
    encoded, device = network.encode([lesson.text for lesson in lessons]), network.places.device
    splits, real = padded([lesson.splits for lesson in lessons], device)
    breaks, _ = padded([lesson.breaks for lesson in lessons], device)
    first, cut, _, artefact = splits.unbind(-1)
    scores, steps, _ = network.decode(encoded, splits[..., [0, 2]])
    reached = real & (cut - first <= REACH)
    pointing = functional.cross_entropy(scores[reached], (cut - first - 1)[reached], reduction="sum")
    logits = torch.stack([network.artefact_logits(encoded, steps, cut), network.break_logits(encoded)], -1)
    wanted = torch.stack([artefact.float(), breaks], -1)
    labelling = functional.binary_cross_entropy_with_logits(logits[real], wanted[real], reduction="sum")
    return (pointing + labelling) / real.sum()


@torch.no_grad()
def pointed(network: PointerNetwork, texts: Sequence[Sequence[Reading]]) -> list[Outline]:
    """Every text has two paragraphs or more."""
    outlines = {}
    for batch in like_lengths([len(text) for text in texts]):
        encoded, counts = network.encode([texts[at] for at in batch]), [len(texts[at]) for at in batch]
        breaks = network.break_logits(encoded).sigmoid().tolist()
        for at, count, splits, chances in zip(
            batch, counts, _split(network, encoded, counts), breaks, strict=True
        ):
            outlines[at] = Outline(merged(splits), chances[: count - 1])
    return [outlines[at] for at in range(len(texts))]


def _split(network: PointerNetwork, encoded: Encoded, counts: Sequence[int]) -> list[list[Split]]:
    """Depth first, with a stack for each text. A text that is done idles on its first gap."""
    stacks = [[(0, count - 1)] for count in counts]
    splits: list[list[Split]] = [[] for _ in counts]
    memory = None
    while any(stacks):
        spans = torch.tensor(
            [[stack[-1] if stack else (0, 1)] for stack in stacks], device=encoded.gaps.device
        )
        scores, steps, memory = network.decode(encoded, spans, memory)
        cuts = spans[..., 0] + 1 + scores.argmax(-1)
        artefacts = network.artefact_logits(encoded, steps, cuts)[:, 0] > 0
        for stack, made, cut, artefact in zip(
            stacks, splits, cuts[:, 0].tolist(), artefacts.tolist(), strict=True
        ):
            if stack:
                first, last = stack.pop()
                made.append(Split(first, cut, last, artefact))
                stack += [half for half in ((cut, last), (first, cut - 1)) if half[0] < half[1]]
    return splits
