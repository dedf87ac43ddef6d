"""A role model as one safetensors file. Matrices are stored in 8 bits, with a scale for each row."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError

from zhangfa.document import Role
from zhangfa.files import write_atomically
from zhangfa.messages import Refusal
from zhangfa.roles.clusters import Clusters
from zhangfa.roles.features import FEATURE_VERSION
from zhangfa.roles.model import RoleModel, Specialist
from zhangfa.roles.network import RoleNetwork
from zhangfa.roles.settings import Architecture
from zhangfa.roles.vocabulary import Vocabulary

FORMAT_VERSION = 1
ROLE_LIST_VERSION = 1
_VERSIONS = {"format": FORMAT_VERSION, "features": FEATURE_VERSION, "role_list": ROLE_LIST_VERSION}
_KEY = "zhangfa.roles"
_SCALE = ".scale"
_SHARED = "embedding."
"""Cluster networks use the first general network's embedding, which is most of the weights."""

Arrays = dict[str, NDArray[Any]]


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
        arrays |= _pack(f"general.{at}.", network.state_dict())
    for at, specialist in enumerate(model.specialists):
        own = {
            k: weights for k, weights in specialist.network.state_dict().items() if not k.startswith(_SHARED)
        }
        arrays |= _pack(f"cluster.{at}.", own)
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
    contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    return safetensors.numpy.save(contiguous, {_KEY: json.dumps(description)})


def load_model(path: Path) -> RoleModel:
    try:
        with safetensors.safe_open(path, "numpy") as stored:
            description = json.loads((stored.metadata() or {})[_KEY])
            if any(description["versions"][name] > known for name, known in _VERSIONS.items()):
                raise Refusal(
                    "model_too_new",
                    f"{path} was made by a later Zhangfa. Upgrade to use it.",
                    f"{path} 由更新版本的章法生成，请先升级。",
                )
            return _build(description, {name: stored.get_tensor(name) for name in stored.keys()})  # noqa: SIM118
    except FileNotFoundError as error:
        raise Refusal("no_model", f"There is no model file {path}.", f"模型文件 {path} 不存在。") from error
    except (OSError, SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise Refusal(
            "bad_model", f"{path} is not a role model, or is damaged.", f"{path} 不是角色模型，或已损坏。"
        ) from error


def _build(description: Mapping[str, Any], arrays: Arrays) -> RoleModel:
    architecture = Architecture(**description["architecture"])
    vocabulary = Vocabulary(description["features"], arrays["text_hashes"])
    roles = tuple(map(Role, description["roles"]))

    def network(weights: Mapping[str, torch.Tensor]) -> RoleNetwork:
        with torch.device("meta"):
            built = RoleNetwork(vocabulary, architecture, len(roles))
        built.load_state_dict(weights, assign=True)
        return built.eval()

    general = [_unpack(f"general.{at}.", arrays) for at in range(description["networks"])]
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
            Specialist(network(general[0] | _unpack(f"cluster.{at}.", arrays)), frozenset(map(Role, names)))
            for at, names in enumerate(description["cluster_roles"])
        ),
    )


def _pack(prefix: str, state: Mapping[str, torch.Tensor]) -> Arrays:
    arrays = {}
    for name, tensor in state.items():
        weights = tensor.detach().cpu().numpy()
        if weights.ndim == 2:
            scale = np.maximum(np.abs(weights).max(axis=1, keepdims=True) / 127, 1e-12)
            arrays[prefix + name + _SCALE] = scale
            weights = np.round(weights / scale).astype(np.int8)
        arrays[prefix + name] = weights
    return arrays


def _unpack(prefix: str, arrays: Arrays) -> dict[str, torch.Tensor]:
    return {
        name.removeprefix(prefix): torch.from_numpy(weights * arrays.get(name + _SCALE, np.float32(1)))
        for name, weights in arrays.items()
        if name.startswith(prefix) and not name.endswith(_SCALE)
    }
