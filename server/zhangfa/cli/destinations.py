"""Where a command writes its copy of each input."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import click

from zhangfa.cli.console import say
from zhangfa.messages import Refusal

_Command = TypeVar("_Command", bound=Callable[..., None])
_PACKAGE_SUFFIXES = (".docx", ".docm", ".dotx", ".dotm")
_WORD_SUFFIXES = (*_PACKAGE_SUFFIXES, ".xml", ".doc", ".wps", ".rtf")


def output_option(tag: str) -> Callable[[_Command], _Command]:
    return click.option(
        "-o",
        "--output",
        metavar="PATH",
        help=say(
            f"The new file, or a folder for several. By default NAME.{tag}.docx beside the input.",
            f"输出文件；有多个输入时为文件夹。默认在原文件旁生成“文件名.{tag}.docx”。",
        ),
    )


class Destinations:
    """Only a file that `-o` names is ever replaced, and never an input."""

    def __init__(self, files: Sequence[Path], output: str | None, tag: str) -> None:
        """`tag` goes into the name of a result that is written beside its input."""
        self._tag = tag
        self._inputs = files
        self._output = Path(output) if output else None
        self._is_folder = len(files) > 1 or (output or "").endswith(("/", "\\")) or _is_folder(output or "")

    def choose(self, file: Path, data: bytes) -> Path:
        suffix = _suffix(file, data)
        if self._output is None:
            return _unused(file.parent, f"{file.stem}.{self._tag}", suffix, data)
        target = self._output / f"{file.stem}{suffix}" if self._is_folder else self._output
        real = _real(target)
        if os.path.lexists(real) and any(_same_file(real, other) for other in self._inputs):
            raise Refusal(
                "would_overwrite_input",
                f"{target} is an input, and inputs are never overwritten. Give -o another path.",
                f"{target} 是输入文件，不会被覆盖。请用 -o 指定其他路径。",
            )
        if self._is_folder:
            return _unused(self._output, file.stem, suffix, data)
        if target.suffix.lower() != suffix.lower() and target.suffix.lower() in _WORD_SUFFIXES:
            raise Refusal(
                "wrong_suffix",
                f"The result is a {suffix} file, which Word would not open as {target.name}.",
                f"结果是 {suffix} 文件，命名为 {target.name} 后 Word 将无法打开。",
            )
        return target


def _suffix(file: Path, data: bytes) -> str:
    if not data.startswith(b"PK"):
        return ".xml"
    return file.suffix if file.suffix.lower() in _PACKAGE_SUFFIXES else ".docx"


def _real(path: Path | str) -> Path:
    """Where writing would land: `missing/../a.docx` names no file now, yet leads to `a.docx`."""
    return Path(os.path.realpath(path))


def _is_folder(path: str) -> bool:
    try:
        return _real(path).is_dir()
    except OSError:
        return False


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _unused(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """The first name that is free, or that holds just these bytes from an earlier run."""
    real, name, number = _real(folder), f"{stem}{suffix}", 1
    while os.path.lexists(real / name) and not _holds(real / name, data):
        number += 1
        name = f"{stem} ({number}){suffix}"
    return folder / name


def _holds(path: Path, data: bytes) -> bool:
    try:
        return not path.is_symlink() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False
