"""From the files and folders that a user names to the files that a run reads."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from zhangfa.messages import Refusal

WORD_SUFFIXES = frozenset({".docx", ".docm", ".dotx", ".dotm", ".doc", ".wps", ".rtf"})
"""Flat OPC is read only when it is named: most .xml files in a folder are something else."""
PROSE_SUFFIXES = WORD_SUFFIXES | {".txt", ".md", ".markdown"}
_DOCUMENT_SUFFIXES = PROSE_SUFFIXES | {
    *(".pdf", ".ofd", ".caj", ".odt", ".pages", ".xls", ".xlsx", ".et", ".ppt", ".pptx", ".dps"),
    *(".jpg", ".jpeg", ".png", ".tif", ".tiff", ".zip", ".rar", ".7z"),
}
"""What people file: scans and archives too, but not the reports that a run leaves among them."""
_RESULT = re.compile(r"(.+)\.(?:formatted|checked|annotated|cleaned)(?: \(\d+\))?")
_HIDDEN_ON_WINDOWS = 0x2

_Identity = tuple[int, int]


class Input(NamedTuple):
    path: Path
    subfolder: Path = Path()
    """Where its result goes within an output folder."""
    refusal: Refusal | None = None
    """Set for a folder that is empty or cannot be listed."""


def find_inputs(
    paths: Sequence[Path], suffixes: Collection[str] = WORD_SUFFIXES, output: Path | None = None
) -> list[Input]:
    """In the order given. A folder gives its own files by name, then those of each subfolder."""
    inputs: list[Input] = []
    for path in paths:
        if not is_folder(path):
            inputs.append(Input(path))
            continue
        # Beside other inputs a folder keeps its name, as it would when copied.
        under = Path(os.path.basename(os.path.abspath(path)) if len(paths) > 1 else "")  # noqa: PTH100, PTH119
        inputs += list(_walk(path, under, suffixes, output)) or [Input(path, refusal=_empty(suffixes))]
    return inputs


def passed_over(paths: Sequence[Path], suffixes: Collection[str], output: Path | None = None) -> list[Path]:
    """The documents in these folders that `find_inputs` leaves out for their kind."""
    others = find_inputs([*filter(is_folder, paths)], _DOCUMENT_SUFFIXES.difference(suffixes), output)
    return [each.path for each in others if not each.refusal]


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a name that is too long)


def identity(path: Path) -> _Identity | None:
    """The same for every name of one file or folder; None if there is none."""
    try:
        status = path.stat()
    except OSError:
        return None
    # Some network drives number no files.
    return status.st_dev, status.st_ino or hash(os.path.normcase(os.path.realpath(path)))


def _walk(top: Path, under: Path, suffixes: Collection[str], output: Path | None) -> Iterator[Input]:
    seen = {identity(output)} - {identity(top)} if output else set()
    real, linked = [top], list[Path]()
    # Links come last, so that a folder within reach of both goes by its real name.
    while real or linked:
        folder = real.pop() if real else linked.pop(0)
        if (key := identity(folder)) and key in seen:
            continue
        seen.add(key)
        try:
            with os.scandir(folder) as listing:
                entries = sorted(filter(_visible, listing), key=lambda entry: entry.name)
        except OSError as error:
            yield Input(folder, refusal=_unreadable(error))
            continue
        files: list[Path] = []
        subfolders: list[Path] = []
        for entry in entries:
            path = folder / entry.name
            if is_folder(path):
                (linked if entry.is_symlink() else subfolders).append(path)
            elif path.suffix.lower() in suffixes and not _is_special(path):
                files.append(path)
        real += reversed(subfolders)
        subfolder = under / folder.relative_to(top)
        yield from (Input(path, subfolder) for path in _without_results(files))


def _visible(entry: os.DirEntry[str]) -> bool:
    if entry.name.startswith((".", "~$")):
        return False
    status = entry.stat(follow_symlinks=False) if os.name == "nt" else None
    return not getattr(status, "st_file_attributes", 0) & _HIDDEN_ON_WINDOWS


def _is_special(path: Path) -> bool:
    """Reading a pipe would never end. A broken link is not special: it is worth reporting."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113


def _without_results(files: Sequence[Path]) -> list[Path]:
    """A result counts as one only beside its source, so a folder of results alone can be checked."""
    stems = {file.stem for file in files}
    return [file for file in files if not ((result := _RESULT.fullmatch(file.stem)) and result[1] in stems)]


def _empty(suffixes: Collection[str]) -> Refusal:
    kinds = " ".join(sorted(suffixes))
    return Refusal(
        "no_documents", f"The folder holds no document ({kinds}).", f"文件夹中没有文档（{kinds}）。"
    )


def _unreadable(error: OSError) -> Refusal:
    return Refusal(
        "unreadable", f"The folder cannot be read: {error.strerror}.", f"无法读取文件夹：{error.strerror}。"
    )
