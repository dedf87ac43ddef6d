"""Writing a file so that nobody ever sees half of it."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from zhangfa.messages import Refusal

TEMPORARY = ".zhangfa-*.tmp"
"""What a process that is killed while writing leaves beside the target."""


def decode_text(data: bytes) -> str:
    """As editors save Chinese text: UTF-8, UTF-16, GBK or Big5."""
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "gb18030", "big5"], threshold=1.0).best()
    if best is None:
        raise Refusal(
            "not_text",
            "The file is not text in UTF-8, UTF-16, GBK or Big5.",
            "文件不是 UTF-8、UTF-16、GBK 或 Big5 编码的文本。",
        )
    return str(best)


def write_atomically(path: Path, data: bytes) -> None:
    """Creates missing folders. An existing file is replaced, through any link, and keeps its permissions."""
    try:
        _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise Refusal(
            "unwritable",
            f"{path} cannot be written: {error.strerror}. If it is open in Word, close it first.",
            f"无法写入 {path}：{error.strerror}。如果它已在 Word 中打开，请先关闭。",
        ) from error


def _replace(target: Path, data: bytes) -> None:
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "it is not a regular file")
    target.parent.mkdir(parents=True, exist_ok=True)
    # A short name of its own, since the target's may already be as long as a name can be.
    temporary = target.parent / TEMPORARY.replace("*", secrets.token_hex(8))
    try:
        with temporary.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, temporary)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
