"""`zhangfa train`: learn a model from labelled documents."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from tqdm import tqdm

from zhangfa.cli import console
from zhangfa.cli.console import say
from zhangfa.roles.settings import Architecture, Settings

if TYPE_CHECKING:
    from zhangfa.roles.training.loop import Epoch

_DEFAULTS = Settings()
_PARTS = ("attention", "crf", "text", "clusters")


@click.group("train", help=say("Train a model.", "训练模型。"))
def command() -> None:
    pass


@command.command(
    "roles",
    help=say("Train a role model on the labelled documents in DATA.", "用 DATA 中带角色的文档训练角色模型。"),
    context_settings={"show_default": True},
)
@console.data_argument
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="MODEL",
    type=click.Path(path_type=Path, dir_okay=False),
    help=say("The model file to write.", "要写出的模型文件。"),
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=_DEFAULTS.seed,
    metavar="N",
    help=say("Random seed.", "随机种子。"),
)
@click.option(
    "--epochs",
    type=click.IntRange(1),
    default=_DEFAULTS.epochs,
    help=say("The most epochs for a general network.", "通用网络最多训练的轮数。"),
)
@click.option(
    "--networks",
    type=click.IntRange(1),
    default=_DEFAULTS.networks,
    help=say("How many general networks vote.", "参与投票的通用网络个数。"),
)
@click.option(
    "--generated",
    type=click.IntRange(0),
    default=_DEFAULTS.generated,
    help=say("How many generated documents to add.", "另外加入的生成文档篇数。"),
)
@click.option(
    "--without",
    type=click.Choice(_PARTS),
    multiple=True,
    help=say("Leave out a part of the method. May be repeated.", "去掉方法中的某一部分，可多次指定。"),
)
@click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    help=say("Where to train.", "训练所用的设备。"),
)
@click.option(
    "--curves",
    type=click.Path(path_type=Path, file_okay=False),
    help=say(
        "Folder for TensorBoard; MODEL.curves by default.", "TensorBoard 曲线的文件夹，默认为 MODEL.curves。"
    ),
)
@console.json_option
def train_roles(
    data: Path,
    output: Path,
    seed: int,
    epochs: int,
    networks: int,
    generated: int,
    without: tuple[str, ...],
    device: str,
    curves: Path | None,
    as_json: bool,
) -> None:
    from zhangfa.api import training  # brings torch, which takes seconds to import

    architecture = Architecture(*(part not in without for part in _PARTS[:3]))
    settings = Settings(architecture, seed, networks, "clusters" not in without, generated, epochs)
    curves = curves or output.with_name(f"{output.name}.curves")
    with tqdm(desc=say("Reading", "正在读取"), unit=say("epoch", "轮")) as bar:

        def progress(network: str, most: int, epoch: "Epoch") -> None:
            if epoch.number == 1:
                bar.reset(most)
            bar.set_description(network, refresh=False)
            bar.set_postfix(epoch.measures(), refresh=False)
            bar.update()

        model = training.train_roles(data, output, settings, curves=curves, device=device, progress=progress)
    if as_json:
        console.show_json({"model": str(output), "curves": str(curves), "clusters": model.clusters.types})
    else:
        console.show(say(f"Wrote {output}. Curves: {curves}", f"已写出 {output}。训练曲线：{curves}"))
