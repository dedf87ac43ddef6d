"""Turning chosen sentences into a text that reads well."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from zhangfa.analyses.summarize.candidates import Span
from zhangfa.analyses.summarize.length import Length
from zhangfa.analyses.summarize.pairs import Pairs
from zhangfa.analyses.summarize.reading import Reading, Sentence
from zhangfa.analyses.summarize.summary import Extract

_RELATED, _FEWEST_PAIRS = 0.35, 20
"""The share of the shorter one's pairs from which two blocks are about one thing."""
_PARAGRAPH = 150
"""A paragraph of one document's sentences ends at the first new chapter after so many characters."""
_PAUSES = (re.compile(r"(?s).*\w\W?(?=[，；：]|[,;:]\D)"), re.compile(r"(?s).*\w(?=[\s、])"))


def arrange(reading: Reading, pairs: Pairs, chosen: Sequence[Span], length: Length) -> list[Extract]:
    """A connective stays only where it fits and follows what it followed in the source."""
    sentences, ends = reading.sentences, dict(chosen)
    bare = [extract_of(sentences[at], False, sentences[at].opening.core, end) for at, end in chosen]
    spare = length.characters + 1 - sum(len(extract.text) + 1 + extract.cut for extract in bare)
    # A colon that nothing of its document follows gives way to an ellipsis.
    for last in {sentences[at].document: at for at in sorted(ends)}.values():
        ends[last] -= sentences[last].announces and ends[last] == len(sentences[last].text)
    extracts: list[Extract] = []
    written = 0
    for block in _ordered(reading, pairs, list(ends)):
        opens = not extracts or extracts[-1].document != sentences[block[0]].document or written >= _PARAGRAPH
        written *= not opens
        for before, at in zip([None, *block], block, strict=False):
            body, core, _ = sentences[at].opening
            start = body if before == at - 1 and not extracts[-1].cut and core - body <= spare else core
            spare -= core - start
            extracts.append(extract_of(sentences[at], opens and before is None, start, ends[at]))
            written += len(extracts[-1].text)
    return extracts


def extract_of(sentence: Sentence, opens_paragraph: bool, start: int = 0, end: int | None = None) -> Extract:
    text, first = sentence.text[start:end], sentence.start + start
    place = (sentence.document, sentence.paragraph, first, first + len(text))
    return Extract(text, *place, sentence.heading, opens_paragraph, start + len(text) < len(sentence.text))


def shortened(sentence: Sentence, characters: float) -> Extract:
    """As much of it as fits, up to a pause if there is one past the middle."""
    start = sentence.opening.core
    if len(sentence.text) - start <= characters:
        return extract_of(sentence, True, start)
    room = max(int(characters) - 1, 1)
    ends = (
        match.end() for pause in _PAUSES if (match := pause.match(sentence.text[start : start + room + 1]))
    )
    extract = extract_of(sentence, True, start, start + next((end for end in ends if 2 * end > room), room))
    return extract._replace(cut=characters > 1)


def _ordered(reading: Reading, pairs: Pairs, chosen: Sequence[int]) -> list[list[int]]:
    """Blocks, each from one chapter. One goes after another document's on the same thing, if there is one.

    Every document keeps its own order.
    """
    blocks = [list(block) for _, block in groupby(sorted(chosen), lambda at: reading.sentences[at].part)]
    documents = [reading.sentences[block[0]].document for block in blocks]
    held = [set(pairs.held[block].indices.tolist()) for block in blocks]
    # Nothing may come between 如下： and what it announces.
    closed = [not reading.sentences[block[-1]].announces for block in blocks]
    order: list[int] = []
    for at in range(len(blocks)):
        after = order.index(at - 1) + 1 if at and documents[at - 1] == documents[at] else 0
        shared = [_share(held[at], held[other]) * closed[other] for other in order[after:]]
        if (not after or closed[at - 1]) and max(shared, default=0) >= _RELATED:
            order.insert(after + int(np.argmax(shared)) + 1, at)
        else:
            order.insert(after or len(order), at)
    return [blocks[at] for at in order]


def _share(one: set[int], other: set[int]) -> float:
    return len(one & other) / max(min(len(one), len(other)), _FEWEST_PAIRS)
