"""Fitting the published method: its centres, its linear mix and MMR's λ."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans
from sklearn.linear_model import Ridge

from zhangfa.analyses.summarize.length import Length
from zhangfa.analyses.summarize.published import FEATURES, Centres, PublishedModel, Survey
from zhangfa.analyses.summarize.reading import Reading
from zhangfa.analyses.summarize.rouge import f1, grams, rouge
from zhangfa.analyses.text.vectors import Matrix

_CLUSTERS = 4
_RELEVANCES = (0.7, 0.8, 0.9, 0.6, 0.5, 0.4, 0.3)
"""The first is kept where there is no dev split."""


class Surveyed(NamedTuple):
    reading: Reading
    survey: Survey
    references: Sequence[str]
    length: Length


def fit_published(
    train: Sequence[Surveyed], dev: Sequence[Surveyed], seed: int, without: Collection[str] = ()
) -> PublishedModel:
    """The mix predicts each sentence's ROUGE-2, as a share of the best sentence's."""
    best = [summary_sentences(item.reading, item.references) for item in train]
    relations, tags = (
        _centres(
            np.vstack([getattr(item.survey, name)[at] for item, at in zip(train, best, strict=True)]), seed
        )
        for name in ("relations", "tags")
    )
    model = PublishedModel(relations, tags, np.zeros(len(FEATURES), np.float32), _RELEVANCES[0])
    used = np.array([name not in without for name in FEATURES])
    # Sentences compete only with those of their own item, so each item is centred and counts the same.
    rows = [_centred(model.features(item.survey) * used) for item in train]
    targets = [_centred(_merits(item)) for item in train]
    counts = [np.full(len(target), 1 / len(target)) for target in targets]
    mix = Ridge(1e-3, fit_intercept=False).fit(*map(np.concatenate, (rows, targets, counts)))
    models = [model._replace(weights=mix.coef_.astype(np.float32), relevance=r) for r in _RELEVANCES]
    return max(models, key=lambda model: published_rouge(model, dev)) if dev else models[0]


def published_rouge(model: PublishedModel, items: Sequence[Surveyed], n: int = 2) -> float:
    return fmean(
        rouge("".join(reading.sentences[at].text for at in model.choose(reading, survey, length)), wanted, n)
        for reading, survey, wanted, length in items
    )


def summary_sentences(reading: Reading, references: Sequence[str]) -> list[int]:
    """Those that, taken greedily, come nearest to the first reference by ROUGE-2; at least one."""
    wanted = grams(references[0], 2)
    each = [grams(sentence.text, 2) for sentence in reading.sentences]
    likely = sorted(range(len(each)), key=lambda at: -f1(each[at], wanted))[:30]
    chosen, found = likely[:1], each[likely[0]]
    while rest := [at for at in likely if at not in chosen]:
        best = max(rest, key=lambda at: f1(found + each[at], wanted))
        if f1(found + each[best], wanted) <= f1(found, wanted):
            break
        chosen, found = [*chosen, best], found + each[best]
    return chosen


def _merits(item: Surveyed) -> Matrix:
    wanted = [grams(reference, 2) for reference in item.references]
    each = (grams(sentence.text, 2) for sentence in item.reading.sentences)
    merits = np.array([sum(f1(found, one) for one in wanted) for found in each], np.float32)
    return merits / np.float32(max(merits.max(), 1e-9))


def _centred(values: Matrix) -> Matrix:
    centred: Matrix = values - values.mean(0)
    return centred


def _centres(rows: Matrix, seed: int) -> Centres:
    spread = np.maximum(rows.std(0), 0.02)
    clusters = KMeans(min(_CLUSTERS, len(np.unique(rows, axis=0))), n_init=3, random_state=seed)
    return Centres(clusters.fit(rows / spread).cluster_centers_, spread)
