"""Lines that are set out in a way of their own: rules, signatures, attachment lists, numbered equations."""

import re
from collections.abc import Sequence

from zhangfa.document import VISIBLE_MARKS, Document, Length, Mark, Role
from zhangfa.styling.drafts import Draft, visible_length
from zhangfa.styling.house.gaps import joins
from zhangfa.styling.house.layout import REVISED, set_indents, size_of
from zhangfa.styling.house.placing import Placed
from zhangfa.styling.padding import ems, in_points
from zhangfa.styling.plan import Border, Imposed, Tabbing, TabStop
from zhangfa.templates.schema import Look, Rule

_EQUATION_NUMBER = re.compile(r"(?:公?式\s?)?[(（]\s*(?:公?式\s?)?[A-Z]?[\d.\-–－— ]*\d[a-z]?\s*[)）]\s*$")
_LINE_ENDS = {
    Role.PRINTER: re.compile(r"(?<=\s)[\d〇○零一二三四五六七八九]{4}\s*年[^\n\t]{3,20}$"),
    Role.DOCUMENT_NUMBER: re.compile(r"(?<=\s)签发人[^\n\t]{0,30}$"),
}
_ATTACHMENT_LABEL = re.compile(r"\s*附\s*件?\s*[:：]\s*")
_ITEM_NUMBER = re.compile(r"\s*(?:附件)?\d{1,2}\s*[.．、:：]\s*")
_NEAR = 4  # paragraphs


def set_out(one: Placed, look: Look, following: Sequence[Placed], width: float) -> None:
    """`following` are the next few paragraphs."""
    draft = one.draft
    if draft.source.cell or look.alignment is None:
        return
    if look.centered_over:
        _center_over(draft, look.centered_over, following)
    if draft.role is Role.FORMULA and look.alignment == "center":
        _tab_equation(draft, width)
    elif draft.role is Role.TOC and "\t" in draft.source.text:
        draft.impose(
            Imposed("tab_stops", (TabStop(round(width), "right", dotted=True),), spared=frozenset({"left"}))
        )
    elif draft.role is Role.ATTACHMENT_NOTE:
        _align_names(one, look)
    elif draft.role in _LINE_ENDS and (look.rule_above or look.rule_below):
        _spread(draft, width)


def draw_rules(document: Document, placed: Sequence[Placed], width: float) -> None:
    """Where the author has drawn rules as shapes or with a table, those stay the only ones."""
    ruled = [at for at, one in enumerate(placed) if one.look and (one.look.rule_above or one.look.rule_below)]
    if not ruled:
        return
    in_flow = [p for p in document.paragraphs if Mark.IN_TEXT_BOX not in p.marks]
    places = {paragraph.index: at for at, paragraph in enumerate(in_flow)}
    drawn = {
        at
        for at, p in enumerate(in_flow)
        if Mark.DRAWING in p.marks or (not p.text.strip() and (p.format.bordered or "_" in p.text))
    }
    closing: list[Draft] = []
    for at in ruled:
        one, look = placed[at], placed[at].look or Look()
        previous, following = placed[at - 1] if at else None, placed[at + 1] if at + 1 < len(placed) else None
        place = places[one.draft.source.index]
        if not drawn.isdisjoint(range(place - _NEAR, place + _NEAR + 1)):
            continue
        above = None if joins(previous, one) else look.rule_above
        _rule(one.draft, above, None if joins(one, following) else look.rule_below)
        if look.at_foot:
            closing.append(one.draft)
    # A frame takes the lines to the foot of the page that they are on, which suits only the last.
    last = [p.index for p in in_flow if p.has_content][-len(closing) :]
    if closing and last == [draft.source.index for draft in closing] and last[-1] - last[0] < len(last):
        for draft in closing:
            draft.impose(Imposed("frame_at_foot", width))


def _rule(draft: Draft, above: Rule | None, below: Rule | None) -> None:
    sides = {"top": above, "bottom": below}
    for side, rule in sides.items():
        if rule:
            draft.impose(
                Imposed(f"border_{side}", Border(rule.width or 0.5, rule.color or "", rule.gap or 0))
            )
    if above or below:
        draft.set("bordered", True)
        # Rules end at the indents, unless side borders, here white, carry them out to the margins.
        for side, indent in (("left", draft.format.left_indent), ("right", draft.format.right_indent)):
            if indent.unit == "char":
                draft.impose(
                    Imposed(f"border_{side}", Border(0.25, "FFFFFF", in_points(indent, size_of(draft))))
                )


def _center_over(draft: Draft, role: Role, following: Sequence[Placed]) -> None:
    below = next((one for one in following if one.draft.role is not draft.role), None)
    if below is None or below.draft.role is not role or not (below.look and below.look.right_indent):
        return
    size = size_of(draft)
    middle = in_points(below.look.right_indent, size) / size + ems(below.draft.source.text.strip()) / 2
    indent = round(middle - ems(draft.source.text.strip()) / 2, 2)
    draft.impose(Imposed("right_indent", Length(indent, "char") if indent > 0 else Length(), size))


def _tab_equation(draft: Draft, width: float) -> None:
    source = draft.source
    number = _EQUATION_NUMBER.search(source.text[-40:])
    tail = visible_length(number[0]) if number else 0
    has_equation = bool(source.marks & VISIBLE_MARKS) or visible_length(source.text) > tail
    if tail and not has_equation:
        draft.impose(Imposed("alignment", "right"))
        return
    if tail and "\n" not in source.text and source.marks.isdisjoint(REVISED):
        draft.tabbing = Tabbing(tail, opening=True)
    elif not (source.text.count("\t") == 2 and source.text.startswith("\t") and source.fields):
        return  # else a field, such as MathType's, shows the number
    draft.padding, draft.trims_end = "", bool(draft.tabbing)
    draft.impose(Imposed("alignment", "left"))
    draft.impose(Imposed("tab_stops", (TabStop(round(width / 2), "center"), TabStop(round(width), "right"))))


def _spread(draft: Draft, width: float) -> None:
    """Two things on one line, each a character in from its side."""
    end = _LINE_ENDS[draft.role].search(draft.source.text.strip())
    if end is None or not draft.source.marks.isdisjoint(REVISED):
        return
    if draft.format.alignment == "center":
        draft.impose(Imposed("alignment", "left"))
        set_indents(draft, None, Length(1.0, "char"))
    draft.tabbing, draft.trims_end = Tabbing(visible_length(end[0]), opening=False), True
    draft.impose(Imposed("tab_stops", (TabStop(int(width - size_of(draft)), "right"),)))


def _align_names(one: Placed, look: Look) -> None:
    """Every attachment's number stands under the first, and a name that wraps under its own start."""
    left, hanging, text = look.left_indent, look.first_line_indent, one.draft.source.text
    if not (left and hanging and left.unit == hanging.unit == "char" and hanging.value < 0):
        return
    label = _ATTACHMENT_LABEL.match(text)
    number = _ITEM_NUMBER.match(one.draft.source.number or text[label.end() if label else 0 :])
    number_width = ems(number[0].lstrip()) if number else 0.0
    if label:
        start, hang = left.value, ems(label[0].lstrip()) + number_width
    elif one.situation["after"] == Role.ATTACHMENT_NOTE:
        start, hang = left.value - hanging.value + (0 if number else 1), number_width
    else:
        start, hang = left.value, number_width
    set_indents(one.draft, Length(start, "char"), Length(-hang, "char") if hang else Length())
