"""The choices that the commands offer, apart from the code that is slow to import."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from zhangfa.analyses.text.settings import Training

Question = Literal["project", "subject"]
QUESTIONS: tuple[Question, ...] = ("project", "subject")
"""In the order of every pair of labels and of chances."""


@dataclass(frozen=True, slots=True)
class Settings(Training):
    question: Question | None = None
    """What the labels answer. None is to guess."""
    tagger: Path | None = None
    """In place of the shipped one."""
