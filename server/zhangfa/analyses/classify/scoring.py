"""How well a classifier does on examples that it did not learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.classify.examples import Example
from zhangfa.analyses.text.scoring import calibration_error
from zhangfa.analyses.text.vectors import Matrix

_SUSPECT_FROM = 0.7


class Suspect(NamedTuple):
    name: str
    filed: str
    likelier: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Scores:
    categories: tuple[str, ...]
    confusion: NDArray[Any]
    """A row for each true category, a column for each answer."""
    sure_share: float
    sure_accuracy: float | None
    calibration_error: float
    misfiled: tuple[Suspect, ...]

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.confusion.sum())

    def by_category(self) -> dict[str, dict[str, float]]:
        right, true, given = self.confusion.diagonal(), self.confusion.sum(1), self.confusion.sum(0)
        return {
            name: {
                "examples": int(true[at]),
                "precision": float(right[at] / max(given[at], 1)),
                "recall": float(right[at] / true[at]),
                "f1": float(2 * right[at] / (true[at] + given[at])),
            }
            for at, name in enumerate(self.categories)
            if true[at]
        }

    def to_json(self) -> dict[str, Any]:
        by_category = self.by_category()
        return {
            "examples": int(self.confusion.sum()),
            "accuracy": self.accuracy,
            "macro_f1": float(np.mean([scores["f1"] for scores in by_category.values()])),
            "sure_share": self.sure_share,
            "sure_accuracy": self.sure_accuracy,
            "calibration_error": self.calibration_error,
            "by_category": by_category,
            "categories": list(self.categories),
            "confusion": self.confusion.tolist(),
            "misfiled": [suspect._asdict() for suspect in self.misfiled],
        }


def score(
    categories: Sequence[str], examples: Sequence[Example], chances: Matrix, sure: NDArray[Any]
) -> Scores:
    """An example of a category that the classifier lacks counts as wrong."""
    names = tuple(dict.fromkeys([*categories, *(example.category for example in examples)]))
    places = {name: at for at, name in enumerate(names)}
    truth = np.array([places[example.category] for example in examples])
    answers, confidence = chances.argmax(1), chances.max(1)
    confusion = np.zeros((len(names), len(names)), int)
    np.add.at(confusion, (truth, answers), 1)
    right = truth == answers
    return Scores(
        names,
        confusion,
        float(sure.mean()),
        float(right[sure].mean()) if sure.any() else None,
        calibration_error(confidence, right),
        suspects(categories, examples, chances),
    )


def suspects(categories: Sequence[str], examples: Sequence[Example], chances: Matrix) -> tuple[Suspect, ...]:
    """The most clearly misfiled first."""
    found = (
        Suspect(example.name, example.category, categories[int(row.argmax())], float(row.max()))
        for example, row in zip(examples, chances, strict=True)
    )
    wrong = (one for one in found if one.filed != one.likelier and one.confidence >= _SUSPECT_FROM)
    return tuple(sorted(wrong, key=lambda one: -one.confidence))
