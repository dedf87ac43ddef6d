"""Roles shown in a copy of the document, as comments or as colours."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Literal

from zhangfa.api.editing import open_to_edit, read_overruled
from zhangfa.colors import tint
from zhangfa.document import Document, Mark, Role
from zhangfa.word.comments import CHECK_MARK, CHOSEN_MARK, GUESS_MARK, role_comment
from zhangfa.word.editing import save
from zhangfa.word.editing.annotation import add_comments, remove_comments, shade

Mode = Literal["comments", "review", "remove"]
DOUBTFUL_BELOW = 0.9  # as in the pane


def annotate_document(
    source: Path | bytes,
    mode: Mode = "comments",
    *,
    corrections: Mapping[int, Role] | None = None,
    model: str | Path | None = None,
    doubtful: bool = False,
) -> bytes:
    """`review` colours the paragraphs as well. `remove` takes out Zhangfa's comments and nobody else's.

    With `doubtful`, only the guesses that are in doubt are shown.
    """
    package = open_to_edit(source)
    remove_comments(package, (GUESS_MARK, CHOSEN_MARK, CHECK_MARK) if mode == "remove" else (GUESS_MARK,))
    if mode == "remove":
        return save(package)
    from zhangfa.api.roles import recognise  # `--help` should not wait for numpy

    document = read_overruled(package, corrections or {})
    given = {**document.roles, **(corrections or {})}
    recognition = recognise(replace(document, roles=given), model)
    roles = {
        index: role
        for index, role in recognition.roles.items()
        if not doubtful
        or index in given
        or role is Role.EMPTY
        or recognition.confidences[index] < DOUBTFUL_BELOW
    }
    add_comments(package, _comments(document, given, roles))
    if mode == "review":
        shade(package, {index: tint(role) for index, role in roles.items() if role is not Role.EMPTY})
    return save(package)


def _comments(
    document: Document, given: Mapping[int, Role], roles: Mapping[int, Role]
) -> list[tuple[list[int], str]]:
    """Neighbours with one guessed role share a comment. Word allows none in a text box."""
    comments: list[tuple[list[int], str]] = []
    last = None
    for paragraph in document.paragraphs:
        index, role = paragraph.index, roles.get(paragraph.index)
        if role is None:
            last = None
            continue
        if role is Role.EMPTY or Mark.IN_TEXT_BOX in paragraph.marks:
            continue
        if index in given:
            if role is not document.roles.get(index):
                comments.append(([index], role_comment(role, CHOSEN_MARK)))
        elif last == (role, paragraph.cell) and role is not Role.TABLE:
            comments[-1][0].append(index)
        elif role is not Role.TABLE:
            comments.append(([index], role_comment(role, GUESS_MARK)))
        last = None if index in given else (role, paragraph.cell)
    return comments
