"""Cutting runs in two, so that a few characters can be set or replaced on their own."""

from collections.abc import Iterable
from copy import deepcopy

from zhangfa.word.editing.markup import RPR
from zhangfa.word.ooxml import Element, W

KEEP_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_P, _T, _ID = W + "p", W + "t", W + "id"


def set_text(piece: Element, text: str) -> None:
    piece.text = text
    if text != text.strip():
        piece.set(KEEP_SPACE, "preserve")


def remove_pieces(pieces: Iterable[Element]) -> None:
    """And the runs that they leave empty."""
    for piece in pieces:
        run = next(piece.iterancestors())
        run.remove(piece)
        if run.tag == W + "r" and all(child.tag == RPR for child in run):
            next(run.iterancestors()).remove(run)


def split_run(piece: Element, offset: int) -> Element | None:
    """Ends the run of a `w:t` after so many of its characters. Returns the run of the rest, if any."""
    run = next(piece.iterancestors())
    text, moved = piece.text or "", list(piece.itersiblings())
    if not text[offset:] and not moved:
        return None
    rest = run.makeelement(run.tag, run.attrib)
    rest.extend(deepcopy(properties) for properties in run.iterchildren(RPR))
    for revision in rest.iter(W + "rPrChange"):
        revision.set(_ID, _free_id(run))
    if text[offset:]:
        rest.append(second := run.makeelement(_T))
        set_text(second, text[offset:])
        set_text(piece, text[:offset])
    rest.extend(moved)
    run.addnext(rest)
    return rest


def _free_id(element: Element) -> str:
    taken = (other.get(_ID, "") for other in element.getroottree().iter(W + "*"))
    return str(max((int(number) for number in taken if number.isdecimal()), default=0) + 1)


def split_after(paragraph: Element, visible: int) -> bool:
    """Sees that no run has text on both sides of so many visible characters. Says whether it had to cut."""
    for piece in paragraph.iter(_T):
        if next(piece.iterancestors(_P)) is not paragraph:
            continue
        places = [at for at, character in enumerate(piece.text or "", 1) if not character.isspace()]
        if len(places) >= visible:
            more = len(places) > visible or any((t.text or "").strip() for t in piece.itersiblings(_T))
            return more and split_run(piece, places[visible - 1]) is not None
        visible -= len(places)
    return False
