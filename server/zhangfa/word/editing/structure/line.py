"""A paragraph as the characters of its text, each with the markup that holds it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from zhangfa.styling.structure.edits import LineFacts, Span
from zhangfa.word.editing.markup import CHOICE, PPR, RPR
from zhangfa.word.editing.runs import split_run
from zhangfa.word.editing.survey import MATH, R, T
from zhangfa.word.ooxml import Element, W

FIELD_CHARACTER, CODE = W + "fldChar", W + "instrText"
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "cr": "\n", W + "br": "\n", W + "noBreakHyphen": "-"}
_SHAPES = frozenset({W + "drawing", W + "pict", W + "object", CHOICE})
_OBJECTS = frozenset({W + "footnoteReference", W + "endnoteReference", W + "ruby"})
_EQUATIONS = frozenset({MATH + "oMath", MATH + "oMathPara"})
_TRANSPARENT = frozenset({W + "smartTag", W + "customXml"})
_UNSEEN = frozenset({PPR, W + "del", W + "moveFrom", W + "sdtPr"})
_UNTYPED = "\0"
_REVISED_LOOK = f"{RPR}/{W}rPrChange"


class Piece(NamedTuple):
    element: Element
    span: Span

    @property
    def run(self) -> Element:
        return next(self.element.iterancestors())


@dataclass(slots=True)
class Field:
    first: Element
    last: Element
    """Its outermost runs, or twice its `w:fldSimple`."""
    code: str
    span: Span


class Line:
    """A snapshot. `open_fields` is how many fields the paragraph begins inside."""

    def __init__(self, paragraph: Element, open_fields: int = 0) -> None:
        self.pieces: list[Piece] = []
        self.fields: list[Field] = []
        self.page_breaks: list[Piece] = []
        self._typed: list[str] = []
        self._objects: list[int] = []
        self._opened: dict[str | None, tuple[str, int]] = {}
        self._bookmarks: dict[str, Span] = {}
        self._length, self._depth, self._codes = 0, open_fields, list[int]()
        self._field: Field | None = None
        self._begins_in_field = open_fields > 0
        self._read(paragraph, plain=True)

    def facts(self) -> LineFacts:
        breaks = tuple(piece.span.start for piece in self.page_breaks)
        fields = tuple((field.code, field.span) for field in self.fields)
        return LineFacts(
            "".join(self._typed), tuple(self._objects), breaks, fields, self._bookmarks, self._begins_in_field
        )

    def within(self, span: Span) -> list[Piece]:
        first = bisect_left(self.pieces, span.start, key=lambda piece: piece.span.start)
        return self.pieces[first : bisect_right(self.pieces, span.end, key=lambda piece: piece.span.end)]

    def cut(self, offsets: set[int]) -> None:
        """Sees that the characters on either side of each offset share their run with nothing beyond it.

        The line has to be read again afterwards.
        """
        for element, (start, end) in reversed(self.pieces):
            _split_at(element, [at - start for at in range(start + 1, end + 1) if at in offsets])
            before = element.getprevious()
            if start in offsets and before is not None and before.tag != RPR:
                split_run(before, len(before.text or ""))

    def _read(self, holder: Element, *, plain: bool) -> None:
        for child in holder.iterchildren("*"):
            if child.tag == R:
                for piece in child.iterchildren("*"):
                    self._read_piece(piece, child, plain and child.find(_REVISED_LOOK) is None)
            elif child.tag == W + "bookmarkStart":
                self._opened[child.get(W + "id")] = child.get(W + "name", ""), self._length
            elif child.tag == W + "bookmarkEnd" and (opened := self._opened.get(child.get(W + "id"))):
                self._bookmarks[opened[0]] = Span(opened[1], self._length)
            elif child.tag in _EQUATIONS:
                self._objects.append(self._length)
            elif child.tag not in _UNSEEN:
                start = self._length
                self._read(child, plain=plain and child.tag in _TRANSPARENT)
                if child.tag == W + "fldSimple" and not self._depth:
                    code = child.get(W + "instr", "").strip()
                    self.fields.append(Field(child, child, code, Span(start, self._length)))

    def _read_piece(self, piece: Element, run: Element, plain: bool) -> None:
        kind = piece.get(W + "type") if piece.tag == W + "br" else None
        if piece.tag == FIELD_CHARACTER:
            self._read_field_character(piece.get(W + "fldCharType"), run)
        elif piece.tag == CODE and self._field and self._depth == 1:
            self._field.code += piece.text or ""
        elif self._codes:
            return
        elif kind == "page":
            self.page_breaks.append(Piece(piece, Span(self._length, self._length)))
        elif kind == "column" or piece.tag in _OBJECTS or (piece.tag in _SHAPES and not _floats(piece)):
            self._objects.append(self._length)
            for text in piece.iterfind(f"{W}rubyBase/{R}/{T}"):
                self._add(text, text.text or "", typed=False)
        elif piece.tag == T or piece.tag in _CHARACTERS:
            self._add(
                piece, _CHARACTERS.get(str(piece.tag), piece.text or ""), typed=plain and not self._depth
            )
        elif piece.tag == W + "sym":
            self._add(piece, _UNTYPED, typed=False)

    def _add(self, piece: Element, text: str, *, typed: bool) -> None:
        if text:
            self.pieces.append(Piece(piece, Span(self._length, self._length + len(text))))
            self._typed.append(text if typed else _UNTYPED * len(text))
            self._length += len(text)

    def _read_field_character(self, kind: str | None, run: Element) -> None:
        if kind == "begin":
            self._depth += 1
            self._codes.append(self._depth)
            if self._depth == 1:
                self._field = Field(run, run, "", Span(self._length, self._length))
            return
        if self._codes[-1:] == [self._depth]:
            self._codes.pop()
        if kind == "end" and self._depth:
            self._depth -= 1
            if self._field and not self._depth:
                span = Span(self._field.span.start, self._length)
                self.fields.append(Field(self._field.first, run, self._field.code.strip(), span))


def _split_at(piece: Element, offsets: Sequence[int]) -> None:
    """In the middle first, so that a long text is not copied once for each offset."""
    if offsets:
        middle = len(offsets) // 2
        rest = split_run(piece, offsets[middle])
        _split_at(piece, offsets[:middle])
        if rest is not None and (later := [at - offsets[middle] for at in offsets[middle + 1 :]]):
            _split_at(next(rest.iterchildren(T)), later)


def _floats(shape: Element) -> bool:
    styles = (child.get("style", "") for child in shape.iterchildren("*"))
    return shape.find(".//{*}anchor") is not None or any("position:absolute" in style for style in styles)
