"""What the library tells people: every message has a stable code and both languages."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

Language = Literal["en", "zh"]


class Wording(NamedTuple):
    en: str
    zh: str

    def say(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


@dataclass(frozen=True, slots=True)
class Notice:
    """Something worth knowing that did not stop the work."""

    code: str
    wording: Wording
    paragraph: int | None = None
    """Index in the main part, or None when the notice is about the whole document."""

    def to_json(self, language: Language) -> dict[str, object]:
        return {"code": self.code, "message": self.wording.say(language), "paragraph": self.paragraph}


class Refusal(Exception):
    """An input that cannot be used. The wording names the cause and, where there is one, the cure."""

    def __init__(self, code: str, en: str, zh: str) -> None:
        super().__init__(code, en, zh)
        self.code = code
        self.wording = Wording(en, zh)

    def about(self, path: Path | str) -> "Refusal":
        """The same refusal, naming the file that caused it."""
        return Refusal(self.code, f"{path}: {self.wording.en}", f"{path}：{self.wording.zh}")

    def __str__(self) -> str:
        return self.wording.en
