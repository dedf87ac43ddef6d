"""The concept graph of a pair of documents. It is the same whichever of them comes first."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zhangfa.analyses.compare.communities import communities_of
from zhangfa.analyses.compare.comparison import Concept, Link
from zhangfa.analyses.compare.keywords import Keywords, keyword_rarity
from zhangfa.analyses.compare.reading import Indexes, Reading
from zhangfa.analyses.text.vectors import Matrix, unit, word_vectors

SIMILARITIES = ("TF-IDF", "TF", "BM25", "Jaccard")
_K1, _B = 1.5, 0.75
_ENCODED = 32
"""Words of one document at one vertex that the Siamese encoder reads."""
_LINKS_SHOWN, _WEAKEST_SHOWN = 2, 0.03


@dataclass(frozen=True, eq=False)
class ConceptGraph:
    concepts: tuple[Concept, ...]
    """The vertices. A concept that no sentence attaches to is left out."""
    weights: Matrix
    """The TF-IDF cosine of each two vertices' sentences; 1 on the diagonal."""
    similarities: Matrix
    words: Sequence[Indexes]
    """Rows of the word vectors: the first document's at each vertex, then the second's."""

    def strongest_links(self) -> tuple[Link, ...]:
        """Nearly every two vertices are linked, which no picture could show."""
        weights = self.weights * (1 - np.eye(len(self.weights)))
        nearest = np.argsort(-weights, axis=1, kind="stable")[:, :_LINKS_SHOWN].tolist()
        ends = {(min(a, b), max(a, b)) for a, others in enumerate(nearest) for b in others}
        return tuple(
            Link(*end, float(weights[end])) for end in sorted(ends) if weights[end] >= _WEAKEST_SHOWN
        )


def graph_of(a: Reading, b: Reading, in_a: Keywords, in_b: Keywords, *, communities: bool) -> ConceptGraph:
    keywords = sorted({*in_a, *in_b})
    sentences = [*a.folded, *b.folded] or [""]
    counts = np.array(
        [[sentence.count(keyword) for keyword in keywords] for sentence in sentences], np.float32
    )
    present = (counts > 0).astype(np.float32)
    groups = communities_of(present.T @ present) if communities else [[at] for at in range(len(keywords))]
    nearest, cosines = _attach(counts, groups, np.array(list(map(keyword_rarity, keywords))))
    used, vertex_of = np.unique(nearest, return_inverse=True)
    sides = list(zip((a, b), *(np.split(row, [len(a.folded)]) for row in (vertex_of, cosines)), strict=True))

    terms, rarity = _terms([side[:2] for side in sides], len(used))
    similarities, whole = _similarities(terms, rarity), unit(terms.sum(0) * rarity)
    sizes = np.stack([np.bincount(vertices, minlength=len(used)) for _, vertices, _ in sides], 1).tolist()
    written = [
        min(in_a.get(keyword) or in_b[keyword], in_b.get(keyword) or in_a[keyword]) for keyword in keywords
    ]
    uses = present.sum(0)
    names = [(), *(tuple(written[at] for at in sorted(group, key=lambda at: -uses[at])) for group in groups)]
    concepts = tuple(
        Concept(names[group], (size[0], size[1]), min(float(likeness), 1.0))
        for group, size, likeness in zip(used, sizes, similarities[:, 0], strict=True)
    )
    weights = np.maximum(whole @ whole.T, np.eye(len(used), dtype=np.float32)).clip(max=1)
    words = [rows for one, at, near in sides for rows in _words(one, at, near, len(used))]
    return ConceptGraph(concepts, weights, similarities, words)


def _attach(counts: Matrix, groups: Sequence[Sequence[int]], rarity: Matrix) -> tuple[Indexes, Matrix]:
    """Each sentence's nearest concept by TF-IDF, from 1, or 0 for the dummy vertex; and how near it is."""
    concepts = np.zeros((len(groups) + 1, len(rarity)), np.float32)
    for at, group in enumerate(groups, 1):
        concepts[at, group] = rarity[group]
    cosines = (unit(counts * rarity) @ unit(concepts).T).round(4)
    return cosines.argmax(1), cosines.max(1)


def _terms(sides: Sequence[tuple[Reading, Indexes]], vertices: int) -> tuple[Matrix, Matrix]:
    """Counts by document, vertex and word; and each word's IDF."""
    keys, first = np.unique(np.concatenate([reading.keys for reading, _ in sides]), return_index=True)
    terms = np.zeros((2, vertices, len(keys)), np.float32)
    for counts, (reading, vertex_of) in zip(terms, sides, strict=True):
        places = vertex_of[reading.sentence_of], keys.searchsorted(reading.keys)[reading.tokens]
        np.add.at(counts, places, reading.is_content[reading.tokens].astype(np.float32))
    return terms, np.concatenate([reading.rarity for reading, _ in sides])[first]


def _similarities(terms: Matrix, rarity: Matrix) -> Matrix:
    # BM25 libraries score a query against a corpus; the method wants the cosine of two weighted vectors.
    lengths = terms.sum(2, keepdims=True)
    bm25 = rarity * terms / (terms + _K1 * (1 - _B + _B * lengths / max(lengths.mean(), 1)))
    cosines = [unit(weighted).prod(0).sum(1) for weighted in (terms * rarity, terms, bm25)]
    jaccard = terms.all(0).sum(1) / terms.any(0).sum(1).clip(1)
    return np.stack([*cosines, jaccard], 1).astype(np.float32)


def _words(reading: Reading, vertex_of: Indexes, cosines: Matrix, vertices: int) -> list[Indexes]:
    """The sentences nearest to the concept come first."""
    known = word_vectors().rows
    rows = (np.array([known.get(word, 0) for word in reading.words], np.int64) * reading.is_content)[
        reading.tokens
    ]
    order = np.argsort(-cosines[reading.sentence_of], kind="stable")
    order = order[rows[order] > 0]
    rows, owners = rows[order], vertex_of[reading.sentence_of[order]]
    return [rows[owners == vertex][:_ENCODED].copy() for vertex in range(vertices)]
