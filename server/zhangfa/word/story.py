"""Fills in one part of declared corpus XML: resolved formats, displayed numbers, cells, fields and roles."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from zhangfa.document import VISIBLE_MARKS, Cell, Mark, Paragraph, ParagraphFormat, Role, Run, TextFormat
from zhangfa.word import formats
from zhangfa.word.cascade import Cascade, ResolvedParagraph, TableContext
from zhangfa.word.comments import CommentRanges
from zhangfa.word.numbering import Counter
from zhangfa.word.ooxml import Element
from zhangfa.word.properties import normalized
from zhangfa.word.symbols import readable_symbol
from zhangfa.word.tables import cells_of

_Declared = tuple[tuple[str, str], ...]


@dataclass(slots=True)
class _Field:
    code: list[str] = field(default_factory=list)
    is_contents: bool = False


@dataclass(slots=True)
class _Flow:
    """What runs on across paragraphs. A text box has its own."""

    comments: CommentRanges
    fields: list[_Field] = field(default_factory=list)
    reading_code: list[_Field] = field(default_factory=list)
    """The open fields whose result has not begun."""
    open_contents: int = 0


class _Place(NamedTuple):
    flow: _Flow
    cell: Cell | None = None
    table: TableContext | None = None
    marks: frozenset[Mark] = frozenset()


@dataclass(slots=True)
class _Draft:
    index: int
    style_id: str | None
    place: _Place
    marks: set[Mark]
    pieces: list[tuple[TextFormat, str]] = field(default_factory=list)
    fields: list[_Field] = field(default_factory=list)
    equations: list[str] = field(default_factory=list)
    boxes: list[Element] = field(default_factory=list)


class StoryReader:
    """Reads the parts of one document, sharing what it has resolved between them."""

    def __init__(self, cascade: Cascade) -> None:
        self._cascade = cascade
        self._paragraph_look = cache(self._resolve_paragraph)
        self._text_look = cache(self._resolve_run)

    def read(self, part: Element, comments: Mapping[str, Role]) -> tuple[list[Paragraph], dict[int, Role]]:
        """The part's paragraphs, and the roles that comments give them."""
        self._comments = comments
        self._paragraphs: list[Paragraph] = []
        self._flows: list[_Flow] = []
        self._counters = {False: Counter(), True: Counter()}  # Word numbers text boxes apart from the text
        self._tables = 0
        self._read_blocks(part, _Place(self._new_flow()))
        with_content = {p.index for p in self._paragraphs if p.has_content} if comments else set()
        roles = {index: role for flow in self._flows for index, role in flow.comments.roles()}
        return self._paragraphs, {index: role for index, role in roles.items() if index in with_content}

    def _new_flow(self) -> _Flow:
        self._flows.append(_Flow(CommentRanges(self._comments)))
        return self._flows[-1]

    def _resolve_paragraph(
        self, declared: _Declared, table: TableContext | None
    ) -> tuple[ResolvedParagraph, ParagraphFormat]:
        resolved = self._cascade.paragraph(normalized(dict(declared)), table)
        return resolved, formats.paragraph_format(resolved.properties)

    def _resolve_run(
        self, declared: _Declared, style_id: str | None, table: TableContext | None
    ) -> TextFormat:
        return formats.text_format(
            self._cascade.run(dict(declared), style_id, table), self._cascade.theme_fonts
        )

    def _read_blocks(self, parent: Element, place: _Place) -> None:
        for block in parent:
            match block.tag:
                case "p":
                    self._read_paragraph(block, place)
                case "table":
                    self._tables += 1
                    depth = place.cell.depth + 1 if place.cell else 1
                    for element, cell, table in cells_of(block, self._tables - 1, depth, self._cascade):
                        self._read_blocks(element, _Place(place.flow, cell, table, place.marks))
                case "control":
                    self._read_blocks(block, place._replace(marks=place.marks | {Mark.CONTENT_CONTROL}))
                case "anchor":
                    place.flow.comments.anchor(block.get("kind"), block.get("comment", ""), None)

    def _read_paragraph(self, element: Element, place: _Place) -> None:
        declared = element[0]
        resolved, paragraph_format = self._paragraph_look(tuple(declared.items()), place.table)
        draft = _Draft(int(element.get("index", "")), declared.get("pStyle"), place, set(place.marks))
        if declared.get("sectPr"):
            draft.marks.add(Mark.SECTION_BREAK)
        if deleted := declared.get("deleted"):
            draft.marks.add(Mark.DELETION)
        plain = self._text_look((), draft.style_id, place.table)
        self._read_inline(element, draft, plain)
        # A field left without its separator must not swallow the rest of the document.
        place.flow.reading_code.clear()

        runs = tuple(
            Run("".join(map(itemgetter(1), pieces)), look)
            for look, pieces in groupby(draft.pieces, itemgetter(0))
        )
        item = None if deleted and not runs else resolved.item
        self._paragraphs.append(
            Paragraph(
                index=draft.index,
                text="".join([run.text for run in runs]),
                runs=runs,
                format=paragraph_format,
                text_format=dominant_format(runs) if runs else plain,
                style=resolved.style.name if resolved.style else "",
                number=self._counters[Mark.IN_TEXT_BOX in place.marks].advance(*item) if item else "",
                list_id=item.numbered.definition if item else "",
                list_level=item.depth if item else 0,
                cell=place.cell,
                marks=frozenset(draft.marks),
                fields=tuple("".join(begun.code).strip() for begun in draft.fields),
                equation="".join(draft.equations),
            )
        )
        for box in draft.boxes:
            self._read_blocks(box, _Place(self._new_flow(), marks=frozenset({Mark.IN_TEXT_BOX})))

    def _read_inline(self, parent: Element, draft: _Draft, look: TextFormat) -> None:
        if text := parent.text:
            _add_text(draft, look, text)
        for child in parent:
            tag = child.tag
            if tag == "r":
                self._read_inline(
                    child, draft, self._text_look(tuple(child.items()), draft.style_id, draft.place.table)
                )
            elif tag == "control":
                draft.marks.add(Mark.CONTENT_CONTROL)
                self._read_inline(child, draft, look)
            elif tag != "declared":
                _read_leaf(child, draft, look)
            if text := child.tail:
                _add_text(draft, look, text)


def dominant_format(runs: tuple[Run, ...]) -> TextFormat:
    if len(runs) == 1:
        return runs[0].format
    weights: dict[TextFormat, int] = {}
    for text, look in runs:
        weights[look] = weights.get(look, 0) + (0 if look.hidden else len("".join(text.split())))
    return max(weights, key=weights.__getitem__)


def _add_text(draft: _Draft, look: TextFormat, text: str) -> None:
    flow = draft.place.flow
    if flow.reading_code:
        # The result of a field inside another field's code is part of that code.
        flow.reading_code[-1].code.append(text)
        return
    draft.pieces.append((look, text))
    flow.comments.content_in(draft.index)
    if flow.open_contents:
        draft.marks.add(Mark.IN_CONTENTS)


def _read_leaf(element: Element, draft: _Draft, look: TextFormat) -> None:
    flow = draft.place.flow
    match element.tag:
        case "mark":
            mark = Mark(element.get("kind", ""))
            draft.marks.add(mark)
            if mark in VISIBLE_MARKS:
                flow.comments.content_in(draft.index)
        case "equation":
            draft.marks.add(Mark.EQUATION)
            draft.equations.append(element.text or "")
            flow.comments.content_in(draft.index)
        case "symbol":
            _add_text(
                draft, look, readable_symbol(_hexadecimal(element.get("code", "")), element.get("font", ""))
            )
        case "box":
            draft.boxes.append(element)
        case "anchor":
            draft.marks.add(Mark.COMMENT)
            flow.comments.anchor(element.get("kind"), element.get("comment", ""), draft.index)
        case "field-code" if flow.reading_code:
            flow.reading_code[-1].code.append(element.text or "")
        case "field-char":
            draft.marks.add(Mark.FIELD)
            _read_field_char(element.get("kind"), draft)


def _read_field_char(kind: str | None, draft: _Draft) -> None:
    flow = draft.place.flow
    if kind == "begin":
        begun = _Field()
        for fields in (flow.fields, flow.reading_code, draft.fields):
            fields.append(begun)
    elif flow.fields:
        current = flow.fields[-1]
        if flow.reading_code and flow.reading_code[-1] is current:
            flow.reading_code.pop()
            current.is_contents = "".join(current.code).upper().split()[:1] == ["TOC"]
            flow.open_contents += current.is_contents
        if kind == "end":
            flow.open_contents -= flow.fields.pop().is_contents


def _hexadecimal(digits: str) -> int:
    try:
        return int(digits, 16)
    except ValueError:
        return 0
