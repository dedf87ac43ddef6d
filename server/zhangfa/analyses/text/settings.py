"""The choices that the commands offer, apart from the code that is slow to import."""

from dataclasses import dataclass
from typing import Literal

Method = Literal["auto", "published"]
METHODS: tuple[Method, ...] = ("auto", "published")


@dataclass(frozen=True, slots=True)
class Training:
    epochs: int | None = None
    device: str = "auto"
    seed: int = 13
