"""The choices that the commands offer, apart from the code that is slow to import."""

from dataclasses import dataclass
from pathlib import Path

from zhangfa.analyses.text.settings import Training


@dataclass(frozen=True, slots=True)
class Settings(Training):
    likeness: Path | None = None
    parser: Path | None = None
    """Networks for the published method, in place of the shipped ones."""
