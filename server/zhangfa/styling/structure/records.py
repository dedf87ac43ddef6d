"""What can be asked for, and what is reported. Paragraphs go by source index."""

from dataclasses import asdict, astuple, dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True, slots=True)
class Live:
    numbers: bool = False
    captions: bool = False
    contents: bool = False
    spacers: bool = False

    def __bool__(self) -> bool:
        return any(astuple(self))


AS_TYPED = Live()


class NumberFault(NamedTuple):
    paragraph: int
    kind: Literal["skipped", "repeated"]
    found: str
    expected: str


@dataclass(frozen=True, slots=True)
class StructureReport:
    numbers: tuple[int, ...] = ()
    """Headings and clauses whose typed number became automatic."""
    captions: tuple[int, ...] = ()
    """Captions whose number became a field."""
    mentions: tuple[int, ...] = ()
    """The paragraph of each mention that became a cross-reference."""
    contents: Literal["inserted", "replaced"] | None = None
    contents_entries: int = 0
    typed_entries: tuple[int, ...] = ()
    """The lines of the typed contents that were replaced."""
    blanks: tuple[int, ...] = ()
    """The spacers that went."""
    page_breaks: tuple[int, ...] = ()
    """Paragraphs that now start a page by their own setting."""

    def __bool__(self) -> bool:
        return any(astuple(self))

    def to_json(self) -> dict[str, object]:
        return {name: list(v) if isinstance(v, tuple) else v for name, v in asdict(self).items()}
