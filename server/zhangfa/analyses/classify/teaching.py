"""Teaches a classifier, and tests it on examples that were held back."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhangfa.analyses.classify.encoded import Encoded
from zhangfa.analyses.classify.encoder import Encoder, open_encoder
from zhangfa.analyses.classify.examples import Example, usable
from zhangfa.analyses.classify.linear import Labels, apply_linear, fit_linear, fit_mix, term_matrix
from zhangfa.analyses.classify.model import (
    MEANING,
    NETWORK,
    TERMS,
    VECTORS,
    Classifier,
    mean_vector,
)
from zhangfa.analyses.classify.neural import train_network
from zhangfa.analyses.classify.scoring import Scores, score, suspects
from zhangfa.analyses.classify.settings import DEFAULT_ENCODER, Settings
from zhangfa.analyses.classify.terms import collect_terms
from zhangfa.analyses.text.loop import choose_device
from zhangfa.analyses.text.progress import Progress, silent
from zhangfa.analyses.text.vectors import Matrix
from zhangfa.messages import Notice, Refusal, Wording

_FOLDS = 5
_ENOUGH_FOR_NETWORK = 1000
_UNFAMILIAR_SHARE = 0.02


@dataclass(frozen=True, slots=True)
class Taught:
    classifier: Classifier
    scores: Scores
    """On the dev examples; without any, by cross-validation, or on a fifth that the network did not see."""
    notices: tuple[Notice, ...]


def teach(
    examples: Sequence[Example], settings: Settings, dev: Sequence[Example] = (), progress: Progress = silent
) -> Taught:
    taught, notices = usable(examples)
    categories = tuple(sorted({example.category for example in taught}))
    everything = [*taught, *(example for example in dev if example.category in categories)]
    texts = [example.text[: settings.characters] for example in everything]
    labels = np.array([categories.index(example.category) for example in everything])
    folds = _folds(labels[: len(taught)], settings.seed)
    held_out = (
        np.arange(len(taught), len(everything)) if len(everything) > len(taught) else np.arange(len(taught))
    )

    encoder = _encoder(settings, notices, progress)
    device = choose_device(settings.device)
    fine_tune = encoder is not None and (
        device.type == "cuda" if settings.fine_tune is None else settings.fine_tune
    )
    terms = None if settings.method == "network" else collect_terms(texts[: len(taught)], settings.most_terms)
    rows = (
        {TERMS: term_matrix(terms, texts), VECTORS: np.stack(list(map(mean_vector, texts)))} if terms else {}
    )
    network, unseen = None, {}
    with tempfile.TemporaryDirectory(prefix="zhangfa-") as scratch:
        inputs: Encoded | Sequence[str] = texts
        if encoder and not fine_tune:
            inputs = Encoded(encoder.frozen_on(device), texts, settings.cache or Path(scratch), progress)
            if terms:
                rows[MEANING] = np.stack([inputs[at].mean(0).numpy() for at in range(len(texts))])
        if encoder and (fine_tune or not terms or len(taught) >= _ENOUGH_FOR_NETWORK):
            held_out = held_out if held_out[0] else np.flatnonzero(folds == 0)
            split = np.setdiff1d(np.arange(len(taught)), held_out).tolist(), held_out.tolist()
            network, unseen[NETWORK] = train_network(encoder, inputs, labels, split, settings, progress)

    linear = {member: fit_linear(each[: len(taught)], labels[: len(taught)]) for member, each in rows.items()}
    crossed = _cross_validate(rows, labels, folds, progress)
    for member, each in rows.items():
        unseen[member] = np.vstack([crossed[member], apply_linear(linear[member], each[len(taught) :])])[
            held_out
        ]
    mix, familiar_from = (
        fit_mix(unseen, labels[held_out]),
        _familiar_from(crossed[TERMS]) if terms else -np.inf,
    )
    classifier = Classifier(
        categories, mix, settings.characters, linear, terms, familiar_from, network, encoder, fine_tune
    )
    scores = score(
        categories, [everything[at] for at in held_out], mix.probabilities(unseen), classifier.is_sure(unseen)
    )
    if crossed:
        chances = fit_mix(crossed, labels[: len(taught)]).probabilities(crossed)
        scores = replace(scores, misfiled=suspects(categories, taught, chances))
    return Taught(classifier, scores, tuple(notices))


def _encoder(settings: Settings, notices: list[Notice], progress: Progress) -> Encoder | None:
    if settings.method == "light":
        return None
    try:
        return open_encoder(settings.encoder or DEFAULT_ENCODER, progress)
    except Refusal:
        if settings.encoder or settings.method == "network":
            raise
    said = Wording(
        f"The encoder {DEFAULT_ENCODER} could not be fetched, so the light model was taught.",
        f"无法获取编码器 {DEFAULT_ENCODER}，已改用轻量模型。",
    )
    notices.append(Notice("no_encoder", said))
    return None


def _folds(labels: Labels, seed: int) -> NDArray[Any]:
    """Each category is dealt out in turn, so that none is wholly in one fold."""
    order = np.random.default_rng(seed).permutation(len(labels))
    order = order[np.argsort(labels[order], kind="stable")]
    return np.argsort(order) % _FOLDS


def _cross_validate(
    rows: Mapping[str, Any], labels: Labels, folds: NDArray[Any], progress: Progress
) -> dict[str, Matrix]:
    """For each taught example, the scores from members that were fitted without it."""
    crossed = {member: np.zeros((len(folds), labels.max() + 1), np.float32) for member in rows}
    for fold in np.unique(folds):
        seen, unseen = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        for member, each in rows.items():
            crossed[member][unseen] = apply_linear(fit_linear(each[seen], labels[seen]), each[unseen])
        progress(Wording("Testing", "正在测试"), int(fold) + 1, int(folds.max()) + 1)
    return crossed


def _familiar_from(scores: Matrix) -> float:
    return float(np.quantile(scores.max(1), _UNFAMILIAR_SHARE))
