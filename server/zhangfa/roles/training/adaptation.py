"""Teaches a trained model a user's documents, while it rehearses its old answers on generated ones."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy as np
import torch
from torch.nn import functional

from zhangfa.document import POSITIONAL_ROLES, Document
from zhangfa.roles.features import Features, extract_features
from zhangfa.roles.generated import generate_documents
from zhangfa.roles.model import RoleModel
from zhangfa.roles.network import MARGIN, WINDOW, RoleNetwork, make_batch
from zhangfa.roles.settings import Adaptation
from zhangfa.roles.training.augmentation import shuffled, stripped
from zhangfa.roles.training.growth import grown
from zhangfa.roles.training.loop import Labelled, draw_excerpt, joined
from zhangfa.roles.vocabulary import Encoded

_CPU = torch.device("cpu")
_LESSON_LINES = 2 * WINDOW
_REHEARSAL_LINES = 5 * WINDOW
_STEPS_PER_DOCUMENT = 10
_WARM_UP_STEPS = 10
_SMOOTHING = 0.02


def rehearsal_documents(settings: Adaptation) -> list[Features]:
    random = Random(settings.seed)
    guises = (
        random.choice((each, each, shuffled(each, random), stripped(each, random)))
        for each in generate_documents(settings.rehearsed, settings.seed)
    )
    return list(map(extract_features, guises))


def adapt(
    original: RoleModel,
    documents: Sequence[Document],
    rehearsal: Sequence[Features],
    settings: Adaptation,
    progress: Callable[[float], None],
) -> RoleModel:
    """A new model; `original` is untouched."""
    random = Random(settings.seed)
    torch.manual_seed(settings.seed)
    features = list(map(extract_features, documents))
    given = {role for document in documents for role in document.roles.values()}
    model = grown(original, features, sorted(given - POSITIONAL_ROLES))
    lessons = [
        _lesson(document, found, original, model, settings)
        for document, found in zip(documents, features, strict=True)
    ]
    rehearsed = list(map(model.vocabulary.encode, rehearsal))
    steps = min(max(settings.steps, _STEPS_PER_DOCUMENT * len(documents)), settings.most_steps)
    for number, network in enumerate(model.networks):
        answers = [_answers(network, each, len(original.roles), settings) for each in rehearsed]
        batches = (
            joined([*_draw(lessons, _LESSON_LINES, random), *_draw(answers, _REHEARSAL_LINES, random)])
            for _ in range(steps)
        )
        for share in _fit(network, batches, steps, original.vocabulary.text_count, settings):
            progress((number + share) / len(model.networks))
    return model


def _lesson(
    document: Document, found: Features, original: RoleModel, model: RoleModel, settings: Adaptation
) -> Labelled:
    shown = original.recognise(document, document.roles).roles
    targets = np.zeros((len(found.lines), len(model.roles)), dtype=np.float32)
    for at, line in enumerate(found.lines):
        if (role := shown[line.paragraph.index]) in model.roles:
            targets[at] = _SMOOTHING / len(model.roles)
            targets[at, model.roles.index(role)] += 1 - _SMOOTHING
            targets[at] *= 1 if line.paragraph.index in document.roles else settings.unlabelled_weight
    return Labelled(model.vocabulary.encode(found), targets)


@torch.no_grad()
def _answers(network: RoleNetwork, encoded: Encoded, old_roles: int, settings: Adaptation) -> Labelled:
    """Its own chances: the generator's labels would pull it away from what real documents taught it."""
    scores = network(make_batch(encoded, MARGIN, _CPU))
    scores[:, old_roles:] = -torch.inf
    return Labelled(encoded, settings.rehearsal_weight * scores.softmax(-1).numpy())


def _draw(documents: Sequence[Labelled], lines: int, random: Random) -> Iterator[Labelled]:
    while lines > 0:
        excerpt = draw_excerpt([random.choice(documents)], random)
        lines -= max(len(excerpt.labels), 1)
        yield excerpt


def _fit(
    network: RoleNetwork, batches: Iterator[Labelled], steps: int, old_text: int, settings: Adaptation
) -> Iterator[float]:
    """Yields the share that is done. The CRF's transitions and the known text's vectors stay as they are."""
    text = network.embedding.text
    rest = [weights for weights in network.parameters() if weights is not text]
    optimizer = torch.optim.Adam(rest, settings.learning_rate, fused=True)
    optimizer.add_param_group({"params": [text], "lr": settings.new_text_rate})
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP_STEPS, 2 * (1 - step / steps), 1)
    )
    network.train()
    for step, (encoded, targets) in enumerate(batches, 1):
        loss = functional.cross_entropy(network(make_batch(encoded, 0, _CPU)), torch.from_numpy(targets))
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        assert text.grad is not None
        text.grad[:old_text] = 0
        optimizer.step()
        schedule.step()
        yield step / steps
    network.eval()
