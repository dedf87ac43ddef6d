"""Times `roles` and `format` against unzipping and parsing the files: python -m benchmarks.speed FOLDER"""

import statistics
from collections.abc import Sequence
from pathlib import Path

import click
from tqdm import tqdm

from benchmarks.folders import word_files
from benchmarks.growth import SIZES, cost_of
from benchmarks.jobs import BASELINE, cpu_seconds, load_jobs

_TARGETS = {"roles": 12, "format": 25}


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--model", help="A model other than the shipped one.")
@click.option("--repeats", default=3, type=click.IntRange(1), help="The best of this many runs counts.")
@click.option("--growth/--no-growth", default=True, help="Also time built documents of growing length.")
def main(folder: Path, model: str | None, repeats: int, growth: bool) -> None:
    files = word_files([folder])
    # First, because a child process inherits the peak memory of a parent that has loaded the model.
    if growth:
        _show_growth(model)
    _show_ratios(files, model, repeats)


def _show_growth(model: str | None) -> None:
    click.echo(f"{'':8}{'paragraphs':>11}{'seconds':>9}{'µs each':>9}{'peak MB':>9}{'kB each':>9}")
    for job in _TARGETS:
        for size in SIZES:
            seconds, megabytes = cost_of(job, size, model)
            time_each, memory_each = seconds / size * 1e6, megabytes / size * 1024
            click.echo(f"{job:8}{size:11,}{seconds:9.2f}{time_each:9.0f}{megabytes:9.0f}{memory_each:9.1f}")


def _show_ratios(files: Sequence[Path], model: str | None, repeats: int) -> None:
    jobs = load_jobs(model)
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for file in tqdm(files, unit="file", disable=None):
        # Taking turns lets a busy spell slow every job alike.
        rounds = [{name: cpu_seconds(job, file) for name, job in jobs.items()} for _ in range(repeats)]
        for name in jobs:
            times[name].append(min(one[name] for one in rounds))
    click.echo(f"{f'{len(files)} files':14}{'seconds':>9}{'total':>8}{'median':>8}{'target':>8}")
    for name, seconds in times.items():
        total = sum(seconds) / sum(times[BASELINE])
        median = statistics.median(own / base for own, base in zip(seconds, times[BASELINE], strict=True))
        click.echo(f"{name:14}{sum(seconds):9.2f}{total:7.1f}×{median:7.1f}×{_TARGETS.get(name, ''):>8}")


if __name__ == "__main__":
    main()
