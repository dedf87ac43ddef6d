"""The two simple summaries that scores are set beside. Both are cut off in mid-sentence at the length."""

import re
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

_SENTENCE = re.compile(r"[^。！？!?\n]+[。！？!?]?")
_SHORTEST = 5
_RELEVANCE = 0.7


def lead(documents: Sequence[str], characters: int) -> str:
    """Sentences from the top of the documents in turn."""
    turns = zip_longest(*map(_sentences, documents), fillvalue="")
    return "".join(sentence for turn in turns for sentence in turn)[:characters]


def mmr(documents: Sequence[str], characters: int) -> str:
    """By the cosine of character TF-IDF, to the centroid and to what is chosen."""
    sentences = [sentence for document in documents for sentence in _sentences(document)]
    if not sentences:
        return ""
    rows = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), sublinear_tf=True).fit_transform(sentences)
    centroid = np.asarray(rows.mean(0)).ravel()
    relevance, nearest = rows @ centroid / np.linalg.norm(centroid), np.zeros(len(sentences))
    text = ""
    while len(text) < characters and np.isfinite(relevance).any():
        best = np.argmax(_RELEVANCE * relevance - (1 - _RELEVANCE) * nearest)
        text += sentences[best]
        relevance[best], nearest = -np.inf, np.maximum(nearest, rows @ rows[best].toarray()[0])
    return text[:characters]


def _sentences(document: str) -> list[str]:
    return [text for found in _SENTENCE.findall(document) if len(text := found.strip()) >= _SHORTEST]
