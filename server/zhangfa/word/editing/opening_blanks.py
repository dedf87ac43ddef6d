"""Tells padding from blanks that are something: a field's result, a marked gap, the space after a symbol."""

from collections.abc import Iterator

from zhangfa.word.editing.markup import PPR, RPR
from zhangfa.word.editing.settings import Settings
from zhangfa.word.editing.survey import ParagraphSite, R, T
from zhangfa.word.ooxml import Element, W

_TAB, _BOOKMARK = W + "tab", W + "bookmarkStart"
_RANGE_STARTS = frozenset({_BOOKMARK, W + "commentRangeStart"})
_RANGE_ENDS = frozenset({W + "bookmarkEnd", W + "commentRangeEnd"})
_UNSEEN = frozenset({PPR, RPR, W + "proofErr", W + "lastRenderedPageBreak"})
_DRAWN_ON_BLANKS = ("highlight", "u", "strike", "dstrike", "bdr")


def opens_with_padding(site: ParagraphSite, length: int) -> bool:
    """Whether the first `length` characters come first on the line, show nothing and mark nothing."""
    looks = {run.holder: run.look.settings for run in site.runs}
    left = length
    for holder, piece in _pieces(site.element):
        if piece.tag in _RANGE_ENDS:
            if left < length:
                return False
        elif piece.tag in _RANGE_STARTS:
            # Word's own bookmarks, such as _Toc, span the whole line and do not miss its padding.
            if left and piece.tag == _BOOKMARK and not piece.get(W + "name", "").startswith("_"):
                return False
        elif not left:
            return True
        elif piece.tag not in (T, _TAB) or holder not in looks or _shows_blanks(looks[holder]):
            return False
        elif (left := left - (len(piece.text or "") if piece.tag == T else 1)) < 0:
            return True
    return False


def _pieces(paragraph: Element) -> Iterator[tuple[Element, Element]]:
    for child in paragraph.iterchildren("*"):
        pieces = child.iterchildren("*") if child.tag == R else (child,)
        yield from ((child, piece) for piece in pieces if piece.tag not in _UNSEEN)


def _shows_blanks(settings: Settings) -> bool:
    # Text pasted from the web is often shaded white.
    shading = dict(settings.get("shd", ()))
    white = shading.get("shd") == "clear" and shading.get("shd.fill", "").upper() == "FFFFFF"
    return bool(shading and not white) or any(name in settings for name in _DRAWN_ON_BLANKS)
