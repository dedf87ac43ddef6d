"""Chi-square selection of the feature values that say something about roles."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_selection import chi2

from zhangfa.roles.features.columns import Value
from zhangfa.roles.training.examples import UNLABELLED, Example, Sample
from zhangfa.roles.vocabulary import Vocabulary

_SIGNIFICANCE = 1e-3
_MIN_TEXT_DOCUMENTS = 4
_MAX_TEXT_HASHES = 16_000
_WORDING_COLUMNS = (
    *("text.part", "text.whole", "text.opening", "text.ending", "text.has_", "position.part"),
    *(
        "position.genre",
        "position.stage",
        "numbering.series_lead",
        "table.label_before",
        "table.form_cues",
        "table.above",
    ),
)


def select_vocabulary(examples: Sequence[Example], *, text: bool) -> Vocabulary:
    # Plain copies count too: some values, such as a document with one look, occur only there.
    samples = [sample for example in examples for sample in example.samples[:2]]
    names = [name for name in samples[0].features.columns if text or not name.startswith(_WORDING_COLUMNS)]
    labels = np.concatenate([sample.labels for sample in samples])
    selected = {name: _significant_values(samples, name, labels) for name in names}
    return Vocabulary(
        {name: values for name, values in selected.items() if values},
        _common_hashes(examples) if text else np.zeros(0, dtype=np.int32),
    )


def _significant_values(samples: Sequence[Sample], name: str, labels: NDArray[np.int64]) -> list[Value]:
    ids: dict[Value, int] = {}
    column = chain.from_iterable(sample.features.columns[name] for sample in samples)
    codes = np.array([ids.setdefault(value, len(ids)) for value in column])[labels != UNLABELLED]
    one_hot = csr_array((np.ones(len(codes)), codes, np.arange(len(codes) + 1)), shape=(len(codes), len(ids)))
    _, p_values = chi2(one_hot, labels[labels != UNLABELLED])
    return [value for value, p_value in zip(ids, p_values, strict=True) if p_value < _SIGNIFICANCE]


def _common_hashes(examples: Sequence[Example]) -> NDArray[np.int32]:
    """An n-gram of a few documents would only teach their subjects and their authors' names."""
    seen = [np.unique(example.samples[0].features.text) for example in examples]
    # Generated documents repeat their phrases, which would crowd out real ones.
    weights = [
        np.full(len(hashes), 0.25 if e.generated else 1) for e, hashes in zip(examples, seen, strict=True)
    ]
    documents = np.bincount(np.concatenate(seen), np.concatenate(weights))
    documents[0] = 0
    commonest = np.argsort(-documents, kind="stable")[:_MAX_TEXT_HASHES]
    return np.sort(commonest[documents[commonest] >= _MIN_TEXT_DOCUMENTS]).astype(np.int32)
