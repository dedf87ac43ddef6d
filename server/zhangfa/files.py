"""Writing a file so that nobody ever sees half of it."""

import os
import secrets
from pathlib import Path

from zhangfa.messages import Refusal


def write_atomically(path: Path, data: bytes) -> None:
    """Creates missing folders, and replaces the file if it exists."""
    # A short name of its own, since the target's may already be as long as a name can be.
    temporary = path.parent / f".zhangfa-{secrets.token_hex(8)}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("xb") as stream:
                stream.write(data)
                os.fsync(stream.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(
            "unwritable",
            f"{path} cannot be written: {error.strerror}. If it is open in Word, close it first.",
            f"无法写入 {path}：{error.strerror}。如果它已在 Word 中打开，请先关闭。",
        ) from error
