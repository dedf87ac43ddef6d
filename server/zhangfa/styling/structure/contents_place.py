"""Where the table of contents goes: in place of a typed one, under its heading, or before the text."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from zhangfa.document import HEADINGS, PAGE_ENDING_MARKS, Document, Mark, Paragraph, Role
from zhangfa.styling.drafts import RUNNING_TEXT, Draft, Unlisted
from zhangfa.styling.field_codes import FieldCode
from zhangfa.styling.structure.caption_labels import LABEL
from zhangfa.styling.structure.parts import DIVIDERS, part_numbers

_PREFACE = re.compile("前言|引言|绪论|序言?|导[言论]|introduction|foreword|preface", re.IGNORECASE)
_LIST_HEADING = re.compile(
    "(?:插?图|附?表格?|图表)(?:目录|清单|索引)|listof(?:figures|tables)", re.IGNORECASE
)


class Place(NamedTuple):
    anchor: Paragraph
    side: Literal["before", "after"] = "before"
    has_heading: bool = False
    typed: tuple[Paragraph, ...] = ()
    """The entries to replace, and the blanks between them."""
    new_page: bool = False
    pushes_on: bool = False
    """Whether the anchor needs a page break of its own, since the contents take the one that it had."""


def has_contents_field(document: Document) -> bool:
    for at, paragraph in enumerate(document.paragraphs):
        for code in (code for code in map(FieldCode, paragraph.fields) if code.kind == "TOC"):
            first = next((p.text for p in document.paragraphs[at : at + 2] if p.text.strip()), "")
            if code.switch("c") is None and code.switch("a") is None and not LABEL.match(first.strip()):
                return True
    return False


def find_place(document: Document, roles: Mapping[int, Role], drafts: Sequence[Draft]) -> Place | None:
    flow = [p for p in document.paragraphs if Mark.IN_TEXT_BOX not in p.marks]
    titles = [draft.source for draft in drafts if draft.unlisted is Unlisted.CONTENTS_HEADING]
    if typed := _typed_entries(flow, roles):
        has_heading = any(title.index < typed[0].index for title in titles)
        return Place(typed[0], has_heading=has_heading, typed=typed)
    if titles:
        return Place(titles[0], "after", has_heading=True)
    start = _start_of_text(
        [draft for draft in drafts if not draft.source.cell], part_numbers(document, roles)
    )
    return start and _before(start, [p for p in flow if p.index < start.index], roles)


def _typed_entries(flow: Sequence[Paragraph], roles: Mapping[int, Role]) -> tuple[Paragraph, ...]:
    def is_entry(paragraph: Paragraph) -> bool:
        words = "".join(paragraph.text.split())
        is_typed = roles.get(paragraph.index) is Role.TOC and Mark.IN_CONTENTS not in paragraph.marks
        return bool(is_typed and words and not LABEL.match(words) and not _LIST_HEADING.fullmatch(words))

    start = next((at for at, paragraph in enumerate(flow) if is_entry(paragraph)), len(flow))
    block = list(takewhile(lambda p: is_entry(p) or not (p.text.strip() or p.cell), flow[start:]))
    while block and not block[-1].text.strip():
        block.pop()
    return tuple(block)


def _start_of_text(drafts: Sequence[Draft], parts: Mapping[int, int]) -> Paragraph | None:
    """Forms bound in front and a covering notice have headings too, but far fewer than the text."""
    headings = [at for at, draft in enumerate(drafts) if draft.role in HEADINGS]
    sizes = Counter(parts[drafts[at].source.index] for at in headings)
    if not headings:
        return None
    most = max(sizes.values())
    start = next(at for at in headings if 2 * sizes[parts[drafts[at].source.index]] >= most)
    dividers = [at for at in range(start - 1, -1, -1) if drafts[at].role in DIVIDERS]
    for at in dividers:
        if _PREFACE.fullmatch("".join(drafts[at].source.text.split())):
            start = at
        elif drafts[at].role is not Role.BODY_TITLE:
            break
    if drafts[start].role in HEADINGS and not (dividers and drafts[dividers[0]].role is Role.MATTER_HEADING):
        opening = start
        while opening and drafts[opening - 1].role in RUNNING_TEXT:
            opening -= 1
        # Nothing may come between a letter's title, its addressees and its first words.
        start = start if opening and drafts[opening - 1].role is Role.RECIPIENT else opening
    return drafts[start].source


def _before(start: Paragraph, earlier: Sequence[Paragraph], roles: Mapping[int, Role]) -> Place:
    blanks = list(takewhile(lambda p: not (p.has_content or p.cell), reversed(earlier)))
    above = earlier[: len(earlier) - len(blanks)]
    ends = [p for p in blanks if p.marks & PAGE_ENDING_MARKS]
    if ends and Mark.SECTION_BREAK in ends[-1].marks and Mark.FIELD not in ends[-1].marks:
        section = takewhile(lambda p: Mark.SECTION_BREAK not in p.marks, reversed(above))
        if any(roles.get(p.index) is Role.MATTER_HEADING for p in section):
            # The contents belong to the front matter, whose pages are counted apart from the text's.
            return Place(ends[-1], new_page=True)
    if ends or (above and above[-1].marks & PAGE_ENDING_MARKS):
        has_own = start.format.page_break_before or Mark.PAGE_BREAK in start.marks
        return Place(start, pushes_on=not has_own)
    return Place(
        start, new_page=bool(above) and (start.format.page_break_before or Mark.PAGE_BREAK in start.marks)
    )
