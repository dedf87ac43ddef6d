"""Edits that are not formatting: padding, blank paragraphs and field codes."""

from collections.abc import Mapping

from zhangfa.word.editing.markup import PPR, RPR
from zhangfa.word.editing.runs import set_text
from zhangfa.word.editing.survey import ParagraphSite, T
from zhangfa.word.ooxml import Element, W

_ONE_BLANK = (W + "tab", W + "ptab")
_CODE, _FIELD_CHARACTER, _SIMPLE_FIELD = W + "instrText", W + "fldChar", W + "fldSimple"
_BLANK_MARKUP = frozenset({W + "r", T, W + "tab", W + "lastRenderedPageBreak", W + "proofErr"})
REVISIONS = tuple(W + name for name in ("ins", "del", "moveFrom", "moveTo", "pPrChange", "rPrChange"))


def remove_padding(site: ParagraphSite, padding: str) -> None:
    """Removes white space only, even if the paragraph does not start as the plan says."""
    left = len(padding)
    for run in site.runs:
        holder = run.holder
        for piece in list(holder.iterchildren(T, *_ONE_BLANK)):
            text = piece.text or ""
            cut = min(left, len(text) - len(text.lstrip()) if piece.tag == T else 1)
            if not left:
                return
            left -= cut
            if text[cut:]:
                piece.text = text[cut:]
                return
            holder.remove(piece)
            parent = holder.getparent()
            if parent is not None and all(child.tag == RPR for child in holder):
                parent.remove(holder)


def holds_nothing(paragraph: Element) -> bool:
    """Whether removing the paragraph loses nothing but a blank line."""
    if next(paragraph.iter(*REVISIONS, W + "sectPr"), None) is not None:
        return False
    pieces = [piece for child in paragraph if child.tag != PPR for piece in (child, *child)]
    return all(
        piece.tag == RPR or (piece.tag in _BLANK_MARKUP and not (piece.text or "").strip())
        for piece in pieces
    )


def rewrite_fields(story: Element, codes: Mapping[str, str]) -> bool:
    """Whether any field of the story had one of the old codes."""
    edited = False
    open_codes: list[list[Element]] = []
    for element in story.iter(_CODE, _FIELD_CHARACTER, _SIMPLE_FIELD):
        kind = element.get(W + "fldCharType")
        if element.tag == _SIMPLE_FIELD:
            if new := codes.get(element.get(W + "instr", "").strip()):
                element.set(W + "instr", f" {new} ")
                edited = True
        elif kind == "begin":
            open_codes.append([])
        elif open_codes and element.tag == _CODE:
            open_codes[-1].append(element)
        elif open_codes:
            edited |= _rewrite_code(open_codes[-1], codes)
            open_codes[-1:] = [] if kind == "end" else [[]]
    return edited


def _rewrite_code(pieces: list[Element], codes: Mapping[str, str]) -> bool:
    new = codes.get("".join(piece.text or "" for piece in pieces).strip())
    if new is None:
        return False
    for piece in pieces[1:]:
        piece.text = ""
    set_text(pieces[0], f" {new} ")
    return True
