"""Scores `zhangfa cluster` against the corpus's types: python -m benchmarks.groups CORPUS/dev"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--picture", type=click.Path(path_type=Path), help="Keep the picture in this .svg file.")
def main(folder: Path, picture: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        target = picture or Path(scratch, "groups.svg")
        command = ["zhangfa", "cluster", str(folder), "--model=shipped", "--json", "-o", str(target)]
        groups = json.loads(subprocess.check_output([sys.executable, "-m", *command]))["groups"]
    files = [(group["group"], each) for group in groups for each in group["files"]]
    labels = folder.resolve().parent / "labels"
    types = [
        json.loads((labels / f"{Path(each['file']).stem}.json").read_bytes())["type"] for _, each in files
    ]
    click.echo(f"{f'{len(files)} documents':24}{'groups':>7}{'purity':>8}")
    for name, assigned in (
        ("one group", [0] * len(files)),
        ("by recognised type", [each["type"] for _, each in files]),
        ("zhangfa cluster", [group for group, _ in files]),
    ):
        click.echo(f"{name:24}{len(set(assigned)):7}{_purity(assigned, types):8.2f}")


def _purity(assigned: Sequence[object], types: Sequence[str]) -> float:
    """The share of documents that are of their group's commonest type."""
    pairs = Counter(zip(assigned, types, strict=True))
    return sum(max(pairs[group, kind] for kind in set(types)) for group in set(assigned)) / len(types)


if __name__ == "__main__":
    main()
