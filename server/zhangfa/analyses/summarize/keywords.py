"""Keywords, by TF-IDF together with Word2Vec."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from zhangfa.analyses.summarize.reading import Reading
from zhangfa.analyses.text.vectors import unit, word_vectors
from zhangfa.analyses.text.words import Word, fold, is_content

_NOUNS = ("n", "vn", "j", "l", "eng", "x")
_MODIFIERS = (*_NOUNS, "v", "a", "b", "i", "s")
# The shared stop words are part of the trained models, so what only keywords must avoid is listed here.
_HOLLOW = frozenset(
    """有关 相关 工作 问题 情况 本文 主要 牵头 通知 事项 研究 部分 见图 见表 全部
    about above across after again against all almost along already although always am among another any
    anybody anyone anything around because been before behind being below beside besides between beyond both
    cannot could did doing done down during each either else enough even ever every everybody everyone
    everything except few first further furthermore gives given having hence her here herself him himself his
    how however if indeed instead itself just least less like made make makes many may me might more moreover
    most much must my neither never nevertheless no nobody none nor not nothing now off often once one only
    onto other others otherwise out over own per perhaps quite rather really same several shall should since
    so some somebody someone something sometimes still them themselves then there thereby therefore though
    three through throughout thus together too toward towards two under unless until up upon us use used uses
    using very via well what whatever when whenever where whereas wherever whether while whom whose why within
    without would yet your yours
    """.split()  # noqa: SIM905
)
_MOST_WORDS, _MOST_CHARACTERS, _LONGEST_GIVEN = 4, 10, 30
_BOUND = 0.7
_SEPARATOR = re.compile(r"[;；,，、。\n]+|(?<=[\u3400-\u9fff])\s+|\s{2,}")

Phrase = tuple[str, ...]


def word_scores(reading: Reading) -> dict[str, float]:
    """Best first: TF-IDF, scaled by how near the word's vector is to the centre of them all."""
    times = _word_counts(reading)
    words = [word for word in times if len(word) > 1 and is_content(word)]
    vectors = word_vectors()
    embedded, weights = vectors.embed(words), vectors.idf(words) * [times[word] for word in words]
    scores = weights * (1 + embedded @ unit(weights @ embedded))
    return {words[at]: float(scores[at]) for at in np.argsort(-scores, kind="stable")}


def keywords_of(reading: Reading, given: Sequence[str] = (), most: int = 8) -> tuple[str, ...]:
    """The authors' own, if each has `given` some, then the best words and phrases as they were written."""
    own = [word.strip() for text in given if all(given) for word in _SEPARATOR.split(text)]
    keywords = {fold(word): word for word in own if 1 < len(word) <= _LONGEST_GIVEN}
    for phrase, written in _ranked_phrases(reading):
        if len(keywords) >= most:
            break
        if not any(_overlap(phrase, other) for other in keywords):
            keywords[fold(written)] = written
    return tuple(keywords.values())[:most]


def _word_counts(reading: Reading) -> Counter[str]:
    return Counter(word.text for sentence in reading.sentences for word in sentence.words)


def _ranked_phrases(reading: Reading) -> list[tuple[Phrase, str]]:
    times: Counter[Phrase] = Counter()
    written: dict[Phrase, str] = {}
    for sentence in {sentence.folded: sentence for sentence in reading.sentences}.values():
        for words in _runs(sentence.words):
            times[phrase := tuple(word.text for word in words)] += 1
            if phrase not in written and _is_term(words):
                written[phrase] = sentence.text[words[0].start : words[-1].start + len(words[-1].text)]
    # 创业创新示范 is no term if it is nearly always part of 创业创新示范基地.
    pieces = {
        piece
        for phrase in written
        for piece in (phrase[1:], phrase[:-1])
        if times[phrase] > max(_BOUND * times[piece], 1)
    }
    scores, title = word_scores(reading), fold(" ".join(reading.titles))
    everywhere, merits = _word_counts(reading), {}
    for phrase, text in written.items():
        in_title = fold(text) in title
        is_small_word = text.isascii() and len(text) < 5 and not text.isupper()
        if phrase not in pieces and not is_small_word and (len(phrase) == 1 or times[phrase] + in_title > 2):
            each = sum(scores.get(word, 0) / everywhere[word] for word in phrase)
            # A Latin word is rare to the vectors even when it is only a word of some program.
            merits[phrase] = each * times[phrase] ** 0.6 * (2 if in_title else 0.4 if text.isascii() else 1)
    return [
        (phrase, written[phrase]) for phrase in sorted(filter(merits.get, merits), key=lambda p: -merits[p])
    ]


def _runs(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    for usable, group in groupby(words, lambda word: is_content(word.text)):
        run = list(group) if usable else []
        for first in range(len(run)):
            yield from (run[first:last] for last in range(first + 1, min(first + _MOST_WORDS, len(run)) + 1))


def _is_term(words: Sequence[Word]) -> bool:
    """jieba takes many nouns for verbs, so a verb may stand anywhere in a phrase but at its start."""
    first, last = words[0], words[-1]
    return (
        sum(len(word.text) for word in words if not word.text.isascii()) <= _MOST_CHARACTERS
        and first.tag != "v"
        and last.tag.startswith((*_NOUNS, "v"))
        and (len(last.text) > 1 or last.tag.startswith("n"))
        and all(word.tag.startswith(_MODIFIERS) and word.text not in _HOLLOW for word in words)
    )


def _overlap(phrase: Phrase, other: str) -> bool:
    shared = sum(len(word) for word in phrase if word in other)
    return 2 * shared > min(sum(map(len, phrase)), len(other))
