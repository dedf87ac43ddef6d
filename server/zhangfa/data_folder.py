"""Where the data folder is, its locks, and its small versioned records."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock, Timeout

from zhangfa.files import write_atomically
from zhangfa.messages import Refusal

VERSION = 1
_PATIENCE_SECONDS = 30


def default_folder() -> Path:
    return Path(os.environ.get("ZHANGFA_DATA") or platformdirs.user_data_path("zhangfa", appauthor=False))


@contextmanager
def locked(folder: Path, name: str = "store", *, wait: bool = True) -> Iterator[None]:
    """The system frees the lock when its holder dies. Without `wait`, a taken lock raises `Timeout`."""
    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / f"{name}.lock", timeout=_PATIENCE_SECONDS if wait else 0))
        except Timeout as error:
            if not wait:
                raise
            raise Refusal(
                "store_busy", "The data folder is busy. Try again.", "数据文件夹正被占用，请稍后重试。"
            ) from error
        except OSError as error:
            raise Refusal(
                "unwritable",
                f"The data folder {folder} cannot be written: {error.strerror}.",
                f"无法写入数据文件夹 {folder}：{error.strerror}。",
            ) from error
        yield


def read_record(path: Path, blank: Mapping[str, Any]) -> dict[str, Any]:
    """`blank` stands for a file that is not there, and names the fields that a file must have."""
    try:
        record = json.loads(path.read_bytes())
        if record["version"] > VERSION:
            raise Refusal(
                "store_too_new",
                f"{path} was written by a later Zhangfa. Upgrade to use it.",
                f"{path} 由更新版本的章法写入，请先升级。",
            )
        return {name: record[name] for name in blank}
    except (FileNotFoundError, NotADirectoryError):
        return dict(blank)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(path) from error


def write_record(path: Path, record: Mapping[str, Any]) -> None:
    write_atomically(path, json.dumps({"version": VERSION, **record}, indent=1).encode())


def damaged(path: Path) -> Refusal:
    return Refusal(
        "bad_store",
        f"{path} is damaged or cannot be read. Restore it or delete it.",
        f"{path} 已损坏或无法读取，请恢复或删除该文件。",
    )
