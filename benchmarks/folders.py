"""The Word files that a benchmark is given."""

from collections.abc import Iterable
from pathlib import Path

import click


def word_files(paths: Iterable[Path]) -> list[Path]:
    files = [
        file for path in paths for file in (sorted(path.rglob("*.do[ct][xm]")) if path.is_dir() else [path])
    ]
    if not files:
        raise click.UsageError("There is no Word file there.")
    return files
