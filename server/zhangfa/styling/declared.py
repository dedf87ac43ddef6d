"""The roles that a document's own styles state. They are why a second run has nothing to change."""

from zhangfa.document import Document, Mark, Paragraph, Role
from zhangfa.styling.names import caption_role, meaning_of

_EVIDENT_SHARE = 0.5


def declared_roles(document: Document) -> dict[int, Role]:
    """Word's own styles count only in a document that is evidently in role styles: authors misuse them."""
    trusted = in_role_styles(document)
    return {
        paragraph.index: caption_role(paragraph.text) if meaning.any_caption else meaning.role
        for paragraph in document.paragraphs
        if (meaning := meaning_of(paragraph.style))
        and (trusted or not meaning.built_in)
        and paragraph.has_content
        and in_flow(paragraph)
    }


def in_role_styles(document: Document) -> bool:
    """Whether all of the running text is in role styles, or much of it in styles named for roles."""
    running = [
        meaning_of(paragraph.style)
        for paragraph in document.paragraphs
        if paragraph.cell is None and paragraph.has_content and in_flow(paragraph)
    ]
    if not running:
        return any(meaning_of(paragraph.style) for paragraph in document.paragraphs if paragraph.has_content)
    styled = [meaning for meaning in running if meaning]
    if len(styled) == len(running):
        return True
    return len(styled) >= _EVIDENT_SHARE * len(running) and not all(meaning.built_in for meaning in styled)


def in_flow(paragraph: Paragraph) -> bool:
    """Text boxes and frames are placed by hand, and their styles are part of that."""
    return not paragraph.format.framed and Mark.IN_TEXT_BOX not in paragraph.marks
