"""What the default method keeps of one document, so that comparing it with many costs little."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from zhangfa.analyses.compare.bags import Bag, bag_of
from zhangfa.analyses.compare.passages_grams import Grams, grams_of, letters_of
from zhangfa.analyses.compare.reading import Reading, keys_of
from zhangfa.analyses.text.vectors import Matrix, unit, word_vectors

_LEAD, _OPENING = 140, 400
_KEY_WORDS, _GIST = 12, 50
_NUMBER = re.compile(r"(?<![\d.])\d++(?:\.\d+)?+(?![年月日时点分])[\u3400-\u9fff%]|\d{3,}+(?![年月日])")
_DATE = re.compile(r"(?<!\d)(?:(1[0-2]|0?[1-9])月)?(3[01]|[12]\d|0?[1-9])日")
_YEAR = re.compile(r"(?:19|20)\d\d(?=年)")
_MONTH = 31


@dataclass(frozen=True, eq=False)
class Profile:
    size: int
    bags: Mapping[str, Bag]
    meanings: Mapping[str, Matrix]
    """Mean word vectors."""
    vectors: Mapping[str, tuple[Matrix, Matrix]]
    """A few words' own vectors, and their weights."""
    days: Sequence[int]
    """The dates of the opening in order, as days of a year of equal months."""
    first_day: int | None
    """Its first day of a month, whether or not the month is named."""


def profile_of(reading: Reading) -> Profile:
    """Without a title, the first sentence stands in."""
    text = "\n".join(reading.folded)
    ends = {"title": text.find("\n") % (len(text) + 1), "lead": _LEAD, "opening": _OPENING, "all": len(text)}
    bags = _word_bags(reading, ends) | _gram_bags(reading, ends) | _figure_bags(text)
    bags |= {"key words": bags["all words"].heaviest(_KEY_WORDS), "gist": bags["all words"].heaviest(_GIST)}
    order, embedded = np.argsort(reading.keys), word_vectors().embed(reading.words)
    vectors = {
        name: (embedded[order[reading.keys[order].searchsorted(bags[name].keys)]], bags[name].weights)
        for name in ("title words", "lead words", "key words", "gist", "all words")
    }
    meanings = {name: unit(weights @ rows) for name, (rows, weights) in vectors.items()}
    del vectors["all words"]
    dates = _DATE.findall(text[:_OPENING])
    days = [int(month) * _MONTH + int(day) for month, day in dates if month]
    return Profile(len(text), bags, meanings, vectors, days, int(dates[0][1]) if dates else None)


def _word_bags(reading: Reading, ends: Mapping[str, int]) -> dict[str, Bag]:
    tokens, kinds = reading.tokens, reading.tags.astype("U2")
    content = reading.is_content[tokens]
    chosen = {f"{part} words": content & (reading.starts < end) for part, end in ends.items()}
    chosen["names"] = content & np.isin(kinds, ("nr", "ns", "nt", "nz", "x", "en"))[tokens]
    chosen["verbs"] = content & np.isin(kinds, ("v", "vn"))[tokens]
    chosen |= {f"lead {name}": chosen[name] & chosen["lead words"] for name in ("names", "verbs")}
    return {name: bag_of(reading.keys[tokens[at]], reading.rarity[tokens[at]]) for name, at in chosen.items()}


def _gram_bags(reading: Reading, ends: Mapping[str, int]) -> dict[str, Bag]:
    """Letters in a row match where words were cut differently. Each is as rare as the words it lies in."""
    letters = letters_of([reading.words[token] for token in reading.tokens.tolist()])
    rarity, starts = reading.rarity[reading.tokens[letters.texts]], reading.starts[letters.texts]
    unbroken, bags = Grams(letters.hashes, np.zeros_like(letters.texts)), {}
    for name, size, parts in (("letters", 1, ends), ("pairs", 2, ends), ("runs", 6, ("all",))):
        hashes = grams_of(unbroken, size).hashes
        weights = (rarity[: len(hashes)] + rarity[size - 1 :]) / 2
        for part in parts:
            last = starts[size - 1 :].searchsorted(ends[part])
            bags[f"{part} {name}"] = bag_of(hashes[:last], weights[:last])
    return bags


def _figure_bags(text: str) -> dict[str, Bag]:
    found = {
        "numbers": _NUMBER.findall(text),
        "dates": [f"{int(month)}-{int(day)}" for month, day in _DATE.findall(text) if month],
        "years": _YEAR.findall(text),
    }
    return {name: bag_of(keys_of(figures)) for name, figures in found.items()}
