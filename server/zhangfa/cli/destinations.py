"""Where a command writes its copy of each input."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

import click

from zhangfa.batch.inputs import PROSE_FILES, PROSE_SUFFIXES, Input, find_inputs, is_folder
from zhangfa.cli.console import say
from zhangfa.cli.options import Command
from zhangfa.files import TEMPORARY, Protected, check_writable, write_atomically
from zhangfa.messages import Refusal
from zhangfa.word.suffixes import WORD_SUFFIXES, file_suffix

_WORD_SUFFIXES = (*WORD_SUFFIXES, ".xml")


def output_option(tag: str) -> Callable[[Command], Command]:
    return click.option(
        "-o",
        "--output",
        metavar="PATH",
        help=say(
            f"The new file, or a folder for the results. By default NAME.{tag}.docx beside the input.",
            f"输出文件；有多个输入或输入为文件夹时为文件夹。默认在原文件旁生成“文件名.{tag}.docx”。",
        ),
    )


def _check_page_name(html: str) -> None:
    suffix = Path(html).suffix.lower()
    is_other_file = suffix not in ("", ".html", ".htm") and os.path.isfile(html)  # noqa: PTH113 (never raises)
    if suffix in (*PROSE_SUFFIXES, ".svg") or is_other_file:  # as `--html *.txt` or `--html *.pdf` would give
        raise Refusal(
            "wrong_suffix",
            f"--html names the page to write, and {html} is a document's name. End it in .html.",
            f"--html 指定的是要写出的网页，而 {html} 是文档的名称。请以 .html 结尾。",
        )


def _check_picture_name(svg: str) -> None:
    if Path(svg).suffix.lower() != ".svg" and not names_folder(svg):
        raise Refusal(
            "wrong_suffix",
            f"--svg needs a name that ends in .svg, not {svg}.",
            f"--svg 的文件名须以 .svg 结尾，不能是 {svg}。",
        )


def names_folder(output: str) -> bool:
    return output.endswith(("/", "\\")) or is_folder(_real(output))


def check_table(table: Path, read: Sequence[Path]) -> None:
    Protected(each.path for each in find_inputs(read, PROSE_FILES)).check(table)
    # `--csv *.docx` would replace the first document, and Excel does not open a CSV that is called .xlsx.
    if table.suffix.lower() != ".csv":
        raise Refusal(
            "wrong_suffix",
            f"--csv needs a name that ends in .csv, not {table}.",
            f"--csv 的文件名须以 .csv 结尾，不能是 {table}。",
        )
    check_writable(table)


class Destinations:
    """Only a file that `-o` names is ever replaced, and never an input."""

    def __init__(
        self,
        files: Iterable[Path | str | None],
        output: str | None,
        tag: str,
        *,
        several: bool,
        suffix: str = "",
        check_replacing: Callable[[Path], None] | None = None,
    ) -> None:
        """`tag` goes into the name of a result beside its input. For `several`, `output` is a folder."""
        self._tag = tag
        self._suffix = suffix  # for a result that is no Word document
        self._inputs = Protected(files)
        self._check_replacing = check_replacing
        self._output = Path(output) if output else None
        self._is_folder = several or names_folder(output or "")
        self._started = time.time()
        self._names = FreeNames()

    def write(self, source: Input, data: bytes) -> Path:
        target = self.choose(source.path, data, source.subfolder)
        if (found := _digest(_real(target))) != sha256(data).digest():
            if found and self._check_replacing:
                self._check_replacing(target)
            write_atomically(target, data)
        return target

    def remove_half_files(self, inputs: Iterable[Input]) -> None:
        """Those that a killed run left. One that is new may be another run's, and stays."""
        for folder in {
            self._output / each.subfolder if self._output else each.path.parent for each in inputs
        }:
            with suppress(OSError):
                for leftover in folder.glob(TEMPORARY):
                    if leftover.stat().st_mtime < self._started:
                        leftover.unlink()

    def choose(self, file: Path, data: bytes, subfolder: Path = Path()) -> Path:
        suffix = self._suffix or file_suffix(data)
        suffix = file.suffix if file.suffix.lower() == suffix else suffix
        if self._output is None:
            return self._names.choose(file.parent, f"{file.stem}.{self._tag}", suffix, data)
        folder = self._output / subfolder
        target = folder / f"{file.stem}{suffix}" if self._is_folder else self._output
        self._inputs.check(target)
        if self._is_folder:
            return self._names.choose(folder, file.stem, suffix, data)
        if target.suffix.lower() != suffix.lower() and target.suffix.lower() in _WORD_SUFFIXES:
            raise Refusal(
                "wrong_suffix",
                f"The result is a {suffix} file, which Word would not open as {target.name}.",
                f"结果是 {suffix} 文件，命名为 {target.name} 后 Word 将无法打开。",
            )
        return target


def report_destinations(
    path: str, suffix: str, source: Path, inputs: Iterable[Path | str | None], *, several: bool = False
) -> Destinations:
    """For `.html` or `.svg` files. A path that cannot take them is refused before any work."""
    destinations = Destinations(inputs, path, "", several=several, suffix=suffix)
    target = destinations.choose(source, b"")
    (_check_picture_name if suffix == ".svg" else _check_page_name)(path)
    check_writable(target)
    return destinations


class FreeNames:
    def __init__(self) -> None:
        self._taken: dict[Path, _Taken] = {}

    def choose(self, folder: Path, stem: str, suffix: str, data: bytes) -> Path:
        """The first name that is free, or that holds just these bytes from an earlier run."""
        real, wanted = _real(folder), sha256(data).digest()
        first = real / f"{stem}{suffix}"
        if first not in self._taken and (not os.path.lexists(first) or _digest(first) == wanted):
            return folder / first.name
        # Each name is read once, however many inputs share it.
        taken = self._taken.setdefault(first, _Taken())
        while wanted not in taken.names:
            name = f"{stem} ({taken.count + 1}){suffix}" if taken.count else first.name
            if not os.path.lexists(real / name):
                return folder / name
            taken.names.setdefault(_digest(real / name), name)
            taken.count += 1
        return folder / taken.names[wanted]


@dataclass
class _Taken:
    """The numbered names that were found in use."""

    count: int = 0
    names: dict[bytes | None, str] = field(default_factory=dict)
    """By the digest of the file."""


def _real(path: Path | str) -> Path:
    """Where writing would land: `missing/../a.docx` names no file now, yet leads to `a.docx`."""
    return Path(os.path.realpath(path))


def _digest(path: Path) -> bytes | None:
    try:
        return sha256(path.read_bytes()).digest() if path.is_file() and not path.is_symlink() else None
    except OSError:
        return None
