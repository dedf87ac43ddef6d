"""Errors that openxml-audit finds after an edit and not before it."""

import json
import tempfile
from collections import Counter
from importlib.metadata import version
from pathlib import Path

from openxml_audit import OpenXmlValidator

from benchmarks.cache import cache_file


def new_errors(original: bytes, edited: bytes, suffix: str) -> list[str]:
    added = _errors(edited, suffix) - _errors(original, suffix)
    return [f"{error} (×{times})" for error, times in added.items()]


def _errors(data: bytes, suffix: str) -> Counter[str]:
    """Counted without their paths, which shift when a blank paragraph goes."""
    cached = cache_file(f"openxml-audit-{version('openxml-audit')}", data)
    if not cached.exists():
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, f"document{suffix}")
            file.write_bytes(data)
            # A validator that is used twice invents errors.
            errors = OpenXmlValidator(max_errors=0).validate(file).errors
        cached.write_text(json.dumps([f"{error.part_uri}: {error.description}" for error in errors]))
    return Counter(json.loads(cached.read_text()))
