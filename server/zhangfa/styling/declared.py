"""The roles that a document's own styles state. They are why a second run has nothing to change."""

from collections.abc import Iterator

from zhangfa.document import Document, Paragraph, Role
from zhangfa.styling.drafts import PROSE
from zhangfa.styling.evidence import in_flow, in_role_styles
from zhangfa.styling.leads import split_lead
from zhangfa.styling.lookalikes import Line, heading_lookalikes
from zhangfa.styling.names import caption_role, is_kept_from_outline, meaning_of


def declared_roles(document: Document) -> dict[int, Role]:
    """None unless the document is evidently in role styles: authors use any style for anything."""
    if not in_role_styles(document):
        return {}
    stated = [(p, role) for p in document.paragraphs if (role := stated_role(p))]
    doubtful = heading_lookalikes(_lines(stated))
    return {p.index: role for p, role in stated if p.index not in doubtful or is_kept_from_outline(p.style)}


def stated_role(paragraph: Paragraph) -> Role | None:
    meaning = meaning_of(paragraph.style)
    if meaning is None or not paragraph.has_content or not in_flow(paragraph):
        return None
    return caption_role(paragraph.text) if meaning.any_caption else meaning.role


def _lines(stated: list[tuple[Paragraph, Role]]) -> Iterator[Line]:
    for paragraph, role in stated:
        if look := split_lead(paragraph, may_have_lead=role in PROSE).rest:
            yield Line(paragraph, role, look)
