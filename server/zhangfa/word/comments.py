"""Role comments: which comments name a role, and which paragraphs they cover."""

import unicodedata
from collections.abc import Mapping

from zhangfa.document import ROLE_NAMES, Role
from zhangfa.word.ooxml import Element


def named_role(comment: str) -> Role | None:
    """The role that a comment's whole text names, however it was spaced, capitalised or closed."""
    return ROLE_NAMES.get("".join(unicodedata.normalize("NFKC", comment).split()).lower().rstrip("。."))


def role_comments(corpus_xml: Element) -> dict[str, Role]:
    """Roles by comment id, in the order of the comments part."""
    named = {comment.get("id", ""): named_role(comment.text or "") for comment in corpus_xml.iter("comment")}
    return {comment_id: role for comment_id, role in named.items() if role}


class CommentRanges:
    """Follows the anchors of role comments through a story.

    A comment covers the paragraphs that have content inside its range. So a selection that ends just after
    a paragraph mark does not take the next paragraph with it. An empty range covers the paragraph it is in.
    """

    def __init__(self, comments: Mapping[str, Role]) -> None:
        self._comments = comments
        self._ranks = {comment_id: rank for rank, comment_id in enumerate(comments)}
        self._open: dict[str, int] = {}
        self._ranges: dict[str, range] = {}
        self._anchored_at: dict[str, int] = {}
        self._content: list[int] = []

    def anchor(self, kind: str | None, comment_id: str, paragraph: int | None) -> None:
        if comment_id not in self._comments:
            return
        if kind == "start":
            self._open[comment_id] = len(self._content)
        elif comment_id in self._open:
            self._ranges[comment_id] = range(self._open.pop(comment_id), len(self._content))
        if paragraph is not None:
            self._anchored_at.setdefault(comment_id, paragraph)

    def content_in(self, paragraph: int) -> None:
        if self._open:
            self._content.append(paragraph)

    def roles(self) -> list[tuple[int, Role]]:
        """In rising precedence: a narrower comment beats a wider one, then a later one an earlier one."""
        covered = {comment_id: {paragraph} for comment_id, paragraph in self._anchored_at.items()}
        covered |= {
            key: set(self._content[span.start : span.stop]) for key, span in self._ranges.items() if span
        }
        order = sorted(covered, key=lambda comment_id: (-len(covered[comment_id]), self._ranks[comment_id]))
        return [(index, self._comments[comment_id]) for comment_id in order for index in covered[comment_id]]
