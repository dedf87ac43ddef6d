"""Answers the questions of the planners of live structure."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, takewhile

from zhangfa.styling.structure.edits import LineFacts, StructureFacts
from zhangfa.word.cascade import Cascade
from zhangfa.word.editing.content import REVISIONS, holds_nothing
from zhangfa.word.editing.facts import source_facts
from zhangfa.word.editing.markup import PPR
from zhangfa.word.editing.parts import stories
from zhangfa.word.editing.structure.line import FIELD_CHARACTER, Line
from zhangfa.word.editing.survey import P
from zhangfa.word.ooxml import Element, W, child_value
from zhangfa.word.package import Package
from zhangfa.word.properties import declared

_TABLE, _PAGE_START = W + "tbl", W + "lastRenderedPageBreak"
_BLOCKS = (P, _TABLE, W + "sdt", W + "altChunk", W + "customXml")
_GAPS = {"space": " ", "nothing": ""}
_MORE_THAN_WORDS = (
    *REVISIONS,
    W + "commentReference",
    W + "commentRangeStart",
    W + "commentRangeEnd",
    W + "sdt",
)
_FIRST_BOOKMARK = 900_000_001


def structure_facts(package: Package, paragraphs: Sequence[Element]) -> StructureFacts:
    root = package.tree(package.main)
    open_fields = dict(_open_fields(root))
    records_pages = next(root.iter(_PAGE_START), None) is not None
    cascade = cache(lambda: Cascade(package))
    under_floating = set(_under_floating_tables(root))
    serials = count(_FIRST_BOOKMARK)

    @cache
    def bookmarks() -> set[str]:
        starts = (start for _, story in stories(package) for start in story.iter(W + "bookmarkStart"))
        return {start.get(W + "name", "").casefold() for start in starts}

    def new_bookmark(stem: str) -> str:
        return next(name for serial in serials if (name := f"{stem}{serial}").casefold() not in bookmarks())

    @cache
    def line(index: int) -> LineFacts:
        return Line(paragraphs[index], open_fields.get(paragraphs[index], 0)).facts()

    def number_gap(index: int) -> str:
        item = cascade().paragraph(declared(paragraphs[index].find(PPR))).item
        suffix = child_value(item.numbered.levels[item.depth].element, "suff") if item else "nothing"
        return _GAPS.get(suffix or "", "\t")

    def is_spare(index: int) -> bool:
        paragraph = paragraphs[index]
        is_needed = paragraph in open_fields or paragraph in under_floating or _is_needed(paragraph)
        return holds_nothing(paragraph) and not is_needed

    def starts_page(indexes: range) -> bool | None:
        starts = (start for index in indexes for start in paragraphs[index].iter(_PAGE_START))
        return next(starts, None) is not None if records_pages else None

    def is_plain_entry(index: int) -> bool:
        paragraph = paragraphs[index]
        kinds = [mark.get(W + "fldCharType") for mark in paragraph.iter(FIELD_CHARACTER)]
        whole_fields = paragraph not in open_fields and kinds.count("begin") == kinds.count("end")
        return (
            whole_fields and next(paragraph.iter(*_MORE_THAN_WORDS), None) is None and not line(index).objects
        )

    return StructureFacts(
        source_facts(package), line, number_gap, is_spare, starts_page, is_plain_entry, new_bookmark
    )


def _open_fields(root: Element) -> Iterator[tuple[Element, int]]:
    """The paragraphs that begin inside fields. A field that never ends holds none."""
    inside: list[tuple[Element, int]] = []
    depth = 0
    for element in root.iter(P, FIELD_CHARACTER):
        kind = element.get(W + "fldCharType")
        depth = max(depth + (kind == "begin") - (kind == "end"), 0)
        if not depth:
            yield from inside
            inside.clear()
        elif element.tag == P:
            inside.append((element, depth))


def _is_needed(blank: Element) -> bool:
    """Two tables merge without a paragraph between them, and none can end the text."""
    before = next(blank.itersiblings(*_BLOCKS, preceding=True), None)
    if before is None or next(blank.iterancestors()).tag != W + "body":
        return True
    if before.tag == P:
        return False
    after = next((block for block in blank.itersiblings(*_BLOCKS) if not _is_blank(block)), None)
    return after is None or after.tag != P


def _under_floating_tables(root: Element) -> Iterator[Element]:
    for table in root.iterfind(f"{W}body/{_TABLE}"):
        if table.find(f"{W}tblPr/{W}tblpPr") is not None:
            yield from takewhile(_is_blank, table.itersiblings(*_BLOCKS))


def _is_blank(block: Element) -> bool:
    return block.tag == P and holds_nothing(block)
