"""Trains the shipped dependency parser on the treebank under TEXT: python -m recipes.parser TEXT"""

import json
from pathlib import Path

import click
import torch

from zhangfa.analyses.summarize.parsing import evaluate_parser, open_parser, parser_bytes, train_parser
from zhangfa.bundle import bundled
from zhangfa.files import write_atomically


@click.command(help=__doc__)
@click.argument("root", metavar="TEXT", type=click.Path(path_type=Path, exists=True, file_okay=False))
def main(root: Path) -> None:
    torch.set_num_threads(1)
    folder, path = root / "summarize" / "ud-gsd-v1", bundled("weights") / "parser.safetensors"
    write_atomically(path, parser_bytes(train_parser(folder)))
    click.echo(json.dumps({"dev": evaluate_parser(folder, open_parser(path), "dev")}))


if __name__ == "__main__":
    main()
