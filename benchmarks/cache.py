"""Slow answers about a file, kept by the hash of its content."""

import hashlib
from pathlib import Path

_FOLDER = Path(__file__).parent.parent / "out" / "sweep-cache"


def cache_file(question: str, data: bytes) -> Path:
    (_FOLDER / question).mkdir(parents=True, exist_ok=True)
    return _FOLDER / question / hashlib.sha256(data).hexdigest()
