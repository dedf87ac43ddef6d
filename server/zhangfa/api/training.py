"""Training a role model from a folder."""

import os
from collections.abc import Callable
from pathlib import Path

import torch
from tensorboardX import SummaryWriter

from zhangfa.corpus.folders import load_folder
from zhangfa.messages import Refusal
from zhangfa.roles.model import RoleModel
from zhangfa.roles.settings import Settings
from zhangfa.roles.storage import load_model, save_model
from zhangfa.roles.training.loop import Epoch
from zhangfa.roles.training.trainer import prepare_examples, train_model


def train_roles(
    data: Path,
    output: Path,
    settings: Settings,
    *,
    curves: Path,
    device: str = "auto",
    progress: Callable[[str, int, Epoch], None] = lambda *_: None,
) -> RoleModel:
    """Learns from the folder's `train` subfolder, or from all of an unsplit folder."""
    chosen = _device(device)
    if os.path.exists(output):  # noqa: PTH110  # Path.exists raises on a name that is too long
        load_model(output)  # refuses any other kind of file, so that only a model is ever replaced
    torch.set_num_threads(1)  # as fast for such small matrices, and the result does not depend on the cores
    examples = prepare_examples(load_folder(data, ("train",)), settings)
    try:
        writer = SummaryWriter(str(curves))
    except OSError as error:
        raise Refusal(
            "unwritable",
            f"{curves} cannot be written: {error.strerror}.",
            f"无法写入 {curves}：{error.strerror}。",
        ) from error

    def record(network: str, epochs: int, epoch: Epoch) -> None:
        for name, value in epoch.measures().items():
            writer.add_scalar(f"{network}/{name}", value, epoch.number)
        progress(network, epochs, epoch)

    with writer:
        model = train_model(examples, settings, chosen, record)
    save_model(model, output)
    return model


def _device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise Refusal(
            "no_gpu", "torch finds no CUDA GPU on this machine.", "torch 在本机上没有找到 CUDA GPU。"
        )
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")
