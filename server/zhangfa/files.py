"""Writing a file so that nobody ever sees half of it, and never over an input."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from zhangfa.messages import Refusal

TEMPORARY = ".zhangfa-*.tmp"
"""What a process that is killed while writing leaves beside the target."""
_PAUSES_SECONDS = (0.02, 0.1, 0.4)


def identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file or folder; None if there is none."""
    try:
        status = path.stat()
    except OSError:
        return None
    # Some network drives number no files.
    return status.st_dev, status.st_ino or hash(os.path.normcase(os.path.realpath(path)))


class Protected:
    """A command's inputs, under whatever name. No result replaces one."""

    def __init__(self, inputs: Iterable[Path | str | None]) -> None:
        self._identities = {identity(Path(path)) for path in inputs if path} - {None}

    def check(self, target: Path) -> None:
        # `missing/../a.docx` names no file now, yet writing it would land on `a.docx`.
        if identity(Path(os.path.realpath(target))) in self._identities:
            raise Refusal(
                "would_overwrite_input",
                f"{target} is an input, and inputs are never overwritten. Name another path.",
                f"{target} 是输入文件，不会被覆盖。请指定其他路径。",
            )


def write_atomically(path: Path, data: bytes) -> None:
    """Creates missing folders. An existing file is replaced, through any link, and keeps its permissions."""
    with writing(path):
        _replace(Path(os.path.realpath(path)), data)


def check_writable(path: Path, *, folder: bool = False) -> None:
    """Refuses before long work what would be refused after it, and leaves nothing behind."""
    with writing(path):
        target = Path(os.path.realpath(path))
        if not folder and target.exists():
            _check_regular(target)
            target.open("r+b").close()  # fails while Word or Excel has it open
        homes = (target, *target.parents) if folder else target.parents
        (trial := _temporary_in(next(filter(Path.exists, homes), target))).touch(exist_ok=False)
        trial.unlink()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            "unwritable",
            f"{path} cannot be written: {error.strerror}. If it is open in Word or Excel, close it first.",
            f"无法写入 {path}：{error.strerror}。如果它已在 Word 或 Excel 中打开，请先关闭。",
        ) from error


def _check_regular(target: Path) -> None:
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "it is not a regular file")


def _temporary_in(folder: Path) -> Path:
    """A short name of its own, since the target's may already be as long as a name can be."""
    return folder / TEMPORARY.replace("*", secrets.token_hex(8))


def _replace(target: Path, data: bytes) -> None:
    _check_regular(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = _temporary_in(target.parent)
    try:
        with temporary.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, temporary)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _rename_when_free(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def _rename_when_free(temporary: Path, target: Path) -> None:
    """Windows refuses for as long as a virus scanner, or a request to the server, is reading either file."""
    for pause in _PAUSES_SECONDS:
        with suppress(PermissionError):
            temporary.replace(target)
            return
        time.sleep(pause)
    temporary.replace(target)
