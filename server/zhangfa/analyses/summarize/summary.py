"""A summary, with the source of each sentence."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from zhangfa.messages import Language, Notice


class Extract(NamedTuple):
    text: str
    document: int
    """Its place among the sources, from 0."""
    paragraph: int
    """The source index; in a text file, the line from 0."""
    start: int
    end: int
    """In the paragraph's text as the analyses read it: `Passage.text[start:end] == text`."""
    section: str
    """The nearest heading above it."""
    opens_paragraph: bool
    """Whether a paragraph of the summary starts here."""
    cut: bool = False
    """Whether its sentence goes on, so that an ellipsis follows it."""


@dataclass(frozen=True, slots=True)
class Summary:
    sentences: tuple[Extract, ...] = ()
    keywords: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()

    @property
    def text(self) -> str:
        """A line for each paragraph."""
        parts: list[str] = []
        for sentence in self.sentences:
            if parts and sentence.opens_paragraph:
                parts.append("\n")
            elif parts and (parts[-1][-1].isascii() or parts[-1][-1].isalnum()):
                parts.append(" ")
            parts.append(sentence.text + "…" * sentence.cut)
        return "".join(parts)

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        return {
            "summary": self.text,
            "keywords": list(self.keywords),
            "sentences": [sentence._asdict() for sentence in self.sentences],
            "notices": [notice.to_json(language) for notice in self.notices],
        }
