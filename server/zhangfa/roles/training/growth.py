"""A copy of a model with room for a user's roles and wording, that so far answers as the original does."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from zhangfa.document import Role
from zhangfa.roles.features import Features
from zhangfa.roles.features.hashing import EDGE_HASHES
from zhangfa.roles.model import RoleModel
from zhangfa.roles.network import RoleNetwork
from zhangfa.roles.vocabulary import Vocabulary

_MOST_NEW_HASHES = 4000


def grown(model: RoleModel, documents: Sequence[Features], roles: Sequence[Role]) -> RoleModel:
    """Without cluster networks: they lean on weights that are about to change."""
    hashes = _new_edges(model.vocabulary, documents)
    vocabulary = Vocabulary(model.vocabulary.values, np.concatenate([model.vocabulary.text_hashes, hashes]))
    all_roles = tuple(dict.fromkeys([*model.roles, *roles]))

    def widened(network: RoleNetwork) -> RoleNetwork:
        wider = RoleNetwork(vocabulary, model.architecture, len(all_roles))
        weights = network.state_dict()
        wider.load_state_dict(
            {name: _padded(weights[name], w.shape) for name, w in wider.state_dict().items()}
        )
        return wider.eval()

    return replace(
        model,
        vocabulary=vocabulary,
        roles=all_roles,
        networks=tuple(map(widened, model.networks)),
        clusters=replace(model.clusters, axes=np.pad(model.clusters.axes, ((0, 0), (0, len(hashes))))),
        specialists=(),
    )


def _new_edges(known: Vocabulary, documents: Sequence[Features]) -> NDArray[np.int32]:
    """Openings and endings that documents share. Their vectors are summed, so a new zero changes nothing."""
    seen = np.concatenate([np.unique(found.text[:, :EDGE_HASHES]) for found in documents])
    hashes, counts = np.unique(seen[(seen > 0) & ~np.isin(seen, known.text_hashes)], return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:_MOST_NEW_HASHES]
    return hashes[commonest[counts[commonest] >= min(2, len(documents))]].astype(np.int32)


def _padded(weights: torch.Tensor, shape: torch.Size) -> torch.Tensor:
    growth = [(0, new - old) for old, new in zip(weights.shape, shape, strict=True)]
    return functional.pad(weights, [side for sides in reversed(growth) for side in sides])
