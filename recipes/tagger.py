"""Trains the shipped tagger on the entities and keywords under TEXT: python -m recipes.tagger TEXT"""

import json
from pathlib import Path

import click
import torch

from zhangfa.analyses.compare.tagger import evaluate_tagger, open_tagger, tagger_bytes, train_tagger
from zhangfa.bundle import bundled
from zhangfa.files import write_atomically

SETS = ("cluener", "csl-keywords")


@click.command(help=__doc__)
@click.argument("root", metavar="TEXT", type=click.Path(path_type=Path, exists=True, file_okay=False))
def main(root: Path) -> None:
    torch.set_num_threads(1)
    folders, path = [root / "match" / name for name in SETS], bundled("weights") / "tagger.safetensors"
    write_atomically(path, tagger_bytes(train_tagger(*folders)))
    for folder in folders:
        click.echo(json.dumps({"dev": folder.name, **evaluate_tagger(folder, open_tagger(path), "dev")}))


if __name__ == "__main__":
    main()
