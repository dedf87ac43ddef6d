"""Gives whole pages a section of their own, so that they can keep their set-up."""

from bisect import bisect_right
from collections.abc import Iterable, Set
from copy import deepcopy

from zhangfa.word.editing.markup import PPR, insert_in_order, properties_of, remove_children
from zhangfa.word.ooxml import Element, W
from zhangfa.word.package import Package
from zhangfa.word.pages.pagination import BREAK, CONTENT, NOTED_BREAK, is_page_break, shows
from zhangfa.word.pages.setup import own_properties
from zhangfa.word.sections import section_sites

_P = W + "p"
_OF_THE_OPENING = ("headerReference", "footerReference", "type", "titlePg")


def set_apart(package: Package, spans: Iterable[range], breaking_before: Set[int]) -> bool:
    """Spans that do not begin and end with a page stay in their section. Whether any was set apart."""
    paragraphs = list(package.tree(package.main).iter(_P))
    starts = [site.paragraphs.start for site in section_sites(package)]
    settled = {*starts, len(paragraphs)}
    cuts: set[int] = set()
    for span in spans:
        ends = {span.start, span.stop} - settled
        if all(_can_cut(paragraphs[at], at in breaking_before) for at in ends):
            cuts |= ends
    sections = own_properties(package) if cuts else []
    for at in sorted(cuts):
        _cut(paragraphs[at], sections[bisect_right(starts, at) - 1])
    return bool(cuts)


def _can_cut(opener: Element, breaks_before: bool) -> bool:
    closer = _closer(opener)
    if closer is None:
        return False
    noted = any(piece.tag == NOTED_BREAK for piece in _pieces(opener)[:1])
    return breaks_before or noted or _break_between(closer, opener) is not None


def _closer(opener: Element) -> Element | None:
    """The paragraph just above, which can hold a section break. Adding one would shift every index."""
    for block in (opener, *opener.iterancestors()):
        parent = block.getparent()
        above = next(block.itersiblings(_P, W + "tbl", W + "sdt", W + "tr", W + "tc", preceding=True), None)
        if above is not None:
            return above if above.tag == _P and parent is not None and parent.tag == W + "body" else None
    return None


def _pieces(paragraph: Element) -> list[Element]:
    pieces = paragraph.iter(BREAK, NOTED_BREAK, *CONTENT)
    return [piece for piece in pieces if shows(piece) and next(piece.iterancestors(_P)) is paragraph]


def _break_between(closer: Element, opener: Element) -> Element | None:
    above, below = ([one for one in _pieces(p) if one.tag != NOTED_BREAK] for p in (closer, opener))
    # A break that has a paragraph to itself belongs to the page that it ends.
    return next(filter(is_page_break, [*above[-1:], *below[: len(below) > 1]]), None)


def _cut(opener: Element, section: Element) -> None:
    closer = _closer(opener)
    if closer is None:
        return
    if (page_break := _break_between(closer, opener)) is not None:
        next(page_break.iterancestors()).remove(page_break)
    opening = deepcopy(section)
    remove_children(opening, ["sectPrChange"])
    insert_in_order(properties_of(closer, PPR), opening)
    remove_children(section, _OF_THE_OPENING)
    for numbering in section.iterchildren(W + "pgNumType"):
        numbering.attrib.pop(W + "start", "")
    for borders in section.findall(W + "pgBorders"):
        if borders.attrib.pop(W + "display", "") == "firstPage":
            section.remove(borders)
