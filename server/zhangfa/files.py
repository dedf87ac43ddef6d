"""Writing a file so that nobody ever sees half of it."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from zhangfa.messages import Refusal

TEMPORARY = ".zhangfa-*.tmp"
"""What a process that is killed while writing leaves beside the target."""
_PAUSES_SECONDS = (0.02, 0.1, 0.4)


def decode_text(data: bytes) -> str:
    """As editors save Chinese text: UTF-8, UTF-16, GBK or Big5."""
    from charset_normalizer import from_bytes

    # The library's guess goes wrong on short texts, and other encodings hardly ever pass for these two.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
        with suppress(UnicodeDecodeError):
            data.decode("gb2312")
            return data.decode("gb18030")
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "gb18030", "cp950"], threshold=1.0).best()
    if best is None:
        raise Refusal(
            "not_text",
            "The file is not text in UTF-8, UTF-16, GBK or Big5.",
            "文件不是 UTF-8、UTF-16、GBK 或 Big5 编码的文本。",
        )
    return str(best)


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
