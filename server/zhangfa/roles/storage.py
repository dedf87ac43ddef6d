"""A role model as one safetensors file."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from zhangfa import weights
from zhangfa.document import Role
from zhangfa.files import write_atomically
from zhangfa.messages import Wording
from zhangfa.roles.clusters import Clusters
from zhangfa.roles.features import FEATURE_VERSION
from zhangfa.roles.model import RoleModel, Specialist
from zhangfa.roles.network import RoleNetwork
from zhangfa.roles.settings import Architecture
from zhangfa.roles.vocabulary import Vocabulary
from zhangfa.weights import Arrays, pack, tensors

FORMAT_VERSION = 1
ROLE_LIST_VERSION = 1
_VERSIONS = {"format": FORMAT_VERSION, "features": FEATURE_VERSION, "role_list": ROLE_LIST_VERSION}
_SHARED = "embedding."
"""Cluster networks use the first general network's embedding, which is most of the weights."""


def save_model(model: RoleModel, path: Path) -> None:
    write_atomically(path, model_bytes(model))


def model_bytes(model: RoleModel) -> bytes:
    arrays: Arrays = {
        "text_hashes": model.vocabulary.text_hashes,
        "clusters.axes": model.clusters.axes.astype(np.float16),
        "clusters.offsets": model.clusters.offsets,
        "clusters.centres": model.clusters.centres,
    }
    for at, network in enumerate(model.networks):
        arrays |= pack(f"general.{at}.", network.state_dict())
    for at, specialist in enumerate(model.specialists):
        own = {k: value for k, value in specialist.network.state_dict().items() if not k.startswith(_SHARED)}
        arrays |= pack(f"cluster.{at}.", own)
    description = {
        "versions": _VERSIONS,
        "architecture": asdict(model.architecture),
        "features": model.vocabulary.values,
        "roles": model.roles,
        "networks": len(model.networks),
        "cluster_types": model.clusters.types,
        "cluster_radius": model.clusters.radius,
        "cluster_roles": [sorted(specialist.roles) for specialist in model.specialists],
    }
    return weights.model_bytes("roles", description, arrays)


def load_model(path: Path, *, specialists: bool = True) -> RoleModel:
    """The cluster networks take most of the time, so a caller that will not use them leaves them out."""
    build = partial(_build, specialists=specialists)
    return weights.read_model(path, "roles", Wording("a role model", "角色模型"), _VERSIONS, build)


def _build(description: Mapping[str, Any], arrays: Arrays, *, specialists: bool) -> RoleModel:
    architecture = Architecture(**description["architecture"])
    vocabulary = Vocabulary(description["features"], arrays["text_hashes"])
    roles = tuple(map(Role, description["roles"]))

    def network(state: Mapping[str, torch.Tensor]) -> RoleNetwork:
        # The meta device would spare the random start, but it imports torch's compiler, which takes a second.
        with torch.random.fork_rng(devices=[]):
            built = RoleNetwork(vocabulary, architecture, len(roles))
        built.load_state_dict(state, assign=True)
        return built.eval()

    general = [tensors(f"general.{at}.", arrays) for at in range(description["networks"])]
    return RoleModel(
        architecture,
        vocabulary,
        roles,
        tuple(map(network, general)),
        Clusters(
            arrays["clusters.axes"].astype(np.float64),
            arrays["clusters.offsets"],
            arrays["clusters.centres"],
            description["cluster_radius"],
            tuple(description["cluster_types"]),
        ),
        tuple(
            Specialist(network(general[0] | tensors(f"cluster.{at}.", arrays)), frozenset(map(Role, names)))
            for at, names in enumerate(description["cluster_roles"] if specialists else ())
        ),
    )
