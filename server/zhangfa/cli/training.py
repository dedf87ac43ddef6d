"""What the analyses' `train` and `evaluate` commands share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from zhangfa.analyses.text.progress import Progress
from zhangfa.cli import console
from zhangfa.cli.console import language, say
from zhangfa.messages import Notice, Wording

seed_option = click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=13,
    metavar="N",
    help=say("Random seed.", "随机种子。"),
)
device_option = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    help=say("Where to train. By default on a GPU if there is one.", "训练所用的设备，默认优先使用 GPU。"),
)
epochs_option = click.option(
    "--epochs", type=click.IntRange(1), help=say("How often the network sees the data.", "网络训练的轮数。")
)
MODEL_PATH = click.Path(path_type=Path, dir_okay=False)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """One bar at a time, on a terminal. An announcement is printed wherever the output goes."""
    from tqdm import tqdm

    with tqdm(disable=None, leave=False, dynamic_ncols=True, delay=0.5) as bar:
        current: list[Wording] = []

        def progress(stage: Wording, done: int, total: int) -> None:
            if not total:
                with tqdm.external_write_mode():
                    console.show(stage.say(language()), error=True)
                return
            if current != [stage] or done < bar.n:
                current[:] = [stage]
                bar.set_description(stage.say(language()), refresh=False)
                bar.reset(total)
            bar.update(done - bar.n)

        yield progress


def show_notices(notices: Iterable[Notice]) -> None:
    for notice in notices:
        console.show(notice.wording.say(language()), error=True)
