"""Finds the page numbers of a header or footer, and reads how they are set."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from zhangfa.document import Length
from zhangfa.styling.pages.plan import NUMBER, TOTAL, FoundNumber, NumberLook
from zhangfa.word.cascade import Cascade
from zhangfa.word.editing.content import REVISIONS
from zhangfa.word.editing.markup import PPR, RPR
from zhangfa.word.formats import paragraph_format, text_format
from zhangfa.word.ooxml import Element, W
from zhangfa.word.pages import number_boxes
from zhangfa.word.pages.pagination import CONTENT
from zhangfa.word.properties import declared

P, R = W + "p", W + "r"
_PLACEHOLDERS = {"PAGE": NUMBER, "NUMPAGES": TOTAL, "SECTIONPAGES": TOTAL}
_ORNAMENT = re.compile(r"[\s\-‐-―−－─~～·•./／,，()（）\[\]第页頁共]*")
_FOREIGN = (*CONTENT[1:], *REVISIONS, W + "hyperlink")
_PIECES = tuple(W + name for name in ("t", "tab", "ptab", "br", "fldChar", "instrText", "fldSimple", "pgNum"))
_SIDES = {"justify": "left", "distribute": "center"}


class Field(NamedTuple):
    code: str
    result: str


@dataclass(slots=True)
class Line:
    """A paragraph with a page number. Its text has placeholders for the fields."""

    paragraph: Element
    text: str = ""
    words: str = ""
    """The text without them."""
    fields: dict[str, Field] = field(default_factory=dict)
    digits: Element | None = None
    """The run that sets the number."""
    count: int = 0

    def add_field(self, code: str, result: str, run: Element | None) -> None:
        placeholder = _PLACEHOLDERS.get("".join(re.findall(r"^\s*([A-Za-z]+)\b", code)).upper())
        self.text += placeholder or result
        if placeholder is None:
            self.words += code
        else:
            self.fields[placeholder] = Field(code, result)
        if placeholder == NUMBER:
            self.digits, self.count = run, self.count + 1


class NumberSite(NamedTuple):
    line: Line
    box: Element | None
    """The run that holds its text box."""
    found: FoundNumber


def number_sites(band: Element, cascade: Cascade) -> Iterator[NumberSite]:
    for paragraph in band.iter(P):
        line = read_line(paragraph)
        if line.count and next(paragraph.iterancestors("{*}Fallback"), None) is None:
            box = next(paragraph.iterancestors(R), None)
            found = FoundNumber(_look(line, box, cascade), _setting(line, box, cascade))
            yield NumberSite(line, box, found)


def read_line(paragraph: Element) -> Line:
    line = Line(paragraph)
    depth, in_result, code, result, digits = 0, False, "", "", None
    for piece in paragraph.iter(*_PIECES):
        if next(piece.iterancestors(P, PPR, W + "fldSimple", W + "del")) is not paragraph:
            continue
        kind, run = piece.get(W + "fldCharType"), piece.getparent()
        if piece.tag == W + "fldSimple":
            shown = "".join(text.text or "" for text in piece.iter(W + "t"))
            line.add_field(piece.get(W + "instr", ""), shown, piece.find(R))
        elif piece.tag == W + "pgNum":
            line.add_field("PAGE", "", run)
        elif kind == "begin":
            if not depth:
                in_result, code, result, digits = False, "", "", run
            depth += 1
        elif kind == "end" and depth:
            depth -= 1
            if not depth:
                line.add_field(code, result, digits)
        elif kind == "separate":
            in_result |= depth == 1
        elif piece.tag == W + "instrText":
            code += piece.text or ""
            # A number that is worked out, as in { = { PAGE } - 1 }, is a number too.
            line.count += depth > 1 and (piece.text or "").strip().upper().partition(" ")[0] == "PAGE"
        elif depth and in_result:
            result, digits = result + (piece.text or ""), digits if result else run
        elif not depth:
            line.text += (text := (piece.text or "") if piece.tag == W + "t" else "\t")
            line.words += text
    return line


def _setting(line: Line, box: Element | None, cascade: Cascade) -> Literal["line", "box", "mixed"]:
    paragraph = line.paragraph
    direct = declared(paragraph.find(PPR))
    by_style = cascade.paragraph({key: direct[key] for key in direct.keys() & {"pStyle"}}).properties
    alone = line.count == 1 and _ORNAMENT.fullmatch(line.words) and not paragraph_format(by_style).framed
    if not alone or next(paragraph.iter(*_FOREIGN), None) is not None:
        return "mixed"
    if next(paragraph.iterancestors(W + "tc"), None) is not None:
        return "mixed"
    return "line" if box is None else "box" if number_boxes.is_plain(box) else "mixed"


def _look(line: Line, box: Element | None, cascade: Cascade) -> NumberLook:
    direct = declared(line.paragraph.find(PPR))
    properties = cascade.paragraph(direct).properties
    own = declared(None if line.digits is None else line.digits.find(RPR))
    layout = paragraph_format(properties)
    digits = text_format(cascade.run(own, direct.get("pStyle")), cascade.theme_fonts)

    def points(indent: Length) -> float:
        return indent.value * (digits.size if indent.unit == "char" else 1)

    def width(blanks: str) -> float:
        return digits.size * (len(blanks) + blanks.count("\u3000")) / 2

    position = _SIDES.get(layout.alignment, layout.alignment)
    if box is not None:
        position = number_boxes.position(box)
    elif layout.framed:
        position = properties.get("framePr.xAlign", "")
    elif "\t" in line.text:
        position = ""
    before, _, after = line.text.partition(line.text.strip() or "\0")
    left = points(layout.left_indent) + points(layout.first_line_indent) + width(before)
    right = points(layout.right_indent) + width(after)
    indent = {"left": left, "right": right, "outside": min(left, right)}.get(position, 0.0)
    return NumberLook(" ".join(line.text.split()), position, indent, (digits.latin_font,), digits.size)
