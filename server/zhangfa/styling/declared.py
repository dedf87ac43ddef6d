"""The roles that a document's own styles state. They are why a second run has nothing to change."""

from zhangfa.document import Document, Mark, Paragraph, Role
from zhangfa.styling.names import caption_role, meaning_of

_EVIDENT_SHARE = 0.5
_LONGEST_DATUM = 40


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
    """Whether much of the text is in styles named for roles, or all of it in Word's own."""
    with_content = [p for p in document.paragraphs if p.has_content and in_flow(p)]
    used = {meaning for style in {p.style for p in with_content} if (meaning := meaning_of(style))}
    if any(not meaning.built_in for meaning in used):
        running = [bool(meaning_of(p.style)) for p in with_content if p.cell is None]
        return sum(running) >= _EVIDENT_SHARE * len(running)
    # A styled title above a form proves nothing about the prose in the form's cells.
    return bool(used) and all(
        meaning_of(p.style) for p in with_content if p.cell is None or len(p.text) > _LONGEST_DATUM
    )


def in_flow(paragraph: Paragraph) -> bool:
    """Text boxes and frames are placed by hand, and their styles are part of that."""
    return not paragraph.format.framed and Mark.IN_TEXT_BOX not in paragraph.marks
