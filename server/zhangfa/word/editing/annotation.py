"""Adds and removes comments, and shades paragraphs, leaving the rest of the document as it is."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count

from lxml import etree

from zhangfa.document import Role
from zhangfa.word.comments import CHECK_MARK, CHOSEN_MARK, named_role, role_comment
from zhangfa.word.editing.markup import PPR, insert_in_order, new_element, properties_of, remove_children
from zhangfa.word.editing.parts import add_part, stories
from zhangfa.word.editing.runs import remove_pieces
from zhangfa.word.ooxml import Element, W, measure
from zhangfa.word.package import Package

_AUTHOR = "章法 Zhangfa"
_ID = W + "id"
_ANCHORS = (W + "commentRangeStart", W + "commentRangeEnd", W + "commentReference")
# Later Words keep threads and dates in these parts; each refers to a comment by an id from the one before.
_SIDE_PARTS = ("commentsExtended", "commentsIds", "commentsExtensible")


def add_comments(package: Package, comments: Sequence[tuple[Sequence[int], str]]) -> None:
    """Each comment is the source indexes of its neighbouring paragraphs, and its text."""
    if not comments:
        return
    name = package.related("comments") or add_part(package, "comments", new_element("comments"))
    root, main = package.tree(name), package.tree(package.main)
    paragraphs = list(main.iter(W + "p"))
    taken = (
        measure(element.get(_ID)) for tree in (root, main) for element in tree.iter(W + "comment", *_ANCHORS)
    )
    for number, (indexes, text) in zip(count(max(taken, default=-1) + 1), comments):
        comment = etree.SubElement(root, W + "comment", {_ID: str(number), W + "author": _AUTHOR})
        for line in text.split("\n"):
            run = etree.SubElement(etree.SubElement(comment, W + "p"), W + "r")
            etree.SubElement(run, W + "t").text = line
        start, end, reference = (main.makeelement(tag, {_ID: str(number)}) for tag in _ANCHORS)
        first, last = paragraphs[indexes[0]], paragraphs[indexes[-1]]
        formatting = first.find(PPR)
        first.insert(0 if formatting is None else first.index(formatting) + 1, start)
        last.append(end)
        etree.SubElement(last, W + "r").append(reference)
    package.store(name, root)
    package.store(package.main, main)


def overrule_comments(
    package: Package, commented: Mapping[int, Role], corrections: Mapping[int, Role]
) -> bool:
    """Records each correction that contradicts a comment, which would undo it next time. True if any does."""
    overruling = {
        index: role for index, role in corrections.items() if commented.get(index, role) is not role
    }
    if overruling:
        paragraphs = list(package.tree(package.main).iter(W + "p"))
        inside = Counter(
            anchor.get(_ID) for at in overruling for anchor in paragraphs[at].iter(*_ANCHORS[:2])
        )
        remove_comments(package, [CHOSEN_MARK], {number for number, ends in inside.items() if ends == 2})
        add_comments(package, [([at], role_comment(role, CHOSEN_MARK)) for at, role in overruling.items()])
    return bool(overruling)


def has_comments(package: Package, marks: Collection[str]) -> bool:
    comments = package.related_tree("comments")
    return comments is not None and any(_is_ours(one, marks) for one in comments.iterchildren(W + "comment"))


def remove_comments(
    package: Package, marks: Collection[str], among: Collection[str | None] | None = None
) -> None:
    """Removes our comments with one of these marks, unless someone has added words or replied."""
    name = package.related("comments")
    if name is None:
        return
    root = package.tree(name)
    threads = package.related_tree("commentsExtended")
    answered = set() if threads is None else _values(threads, "paraIdParent")
    doomed = [
        comment
        for comment in root.iterchildren(W + "comment")
        if (among is None or comment.get(_ID) in among)
        and _is_ours(comment, marks)
        and answered.isdisjoint(_values(comment.iter(W + "p"), "paraId"))
    ]
    if not doomed:
        return
    for comment in doomed:
        root.remove(comment)
    package.store(name, root)
    _remove_anchors(package, {comment.get(_ID) for comment in doomed})
    ids = _values((paragraph for comment in doomed for paragraph in comment.iter(W + "p")), "paraId")
    for side in filter(None, map(package.related, _SIDE_PARTS)):
        for entry in list(tree := package.tree(side)):
            if not ids.isdisjoint(own := _values([entry], "paraId", "durableId")):
                ids |= own
                tree.remove(entry)
                package.store(side, tree)


def shade(package: Package, fills: Mapping[int, str]) -> None:
    """`fills` holds RRGGBB by source index."""
    main = package.tree(package.main)
    for index, paragraph in enumerate(list(main.iter(W + "p"))):
        if index in fills:
            formatting = properties_of(paragraph, PPR)
            remove_children(formatting, ["shd"])
            shading = new_element("shd", "clear")
            shading.attrib.update({W + "color": "auto", W + "fill": fills[index]})
            insert_in_order(formatting, shading)
    package.store(package.main, main)


def _is_ours(comment: Element, marks: Collection[str]) -> bool:
    text = unicodedata.normalize("NFKC", "".join(piece.text or "" for piece in comment.iter(W + "t"))).strip()
    if CHECK_MARK in marks and text.endswith(CHECK_MARK):
        return comment.get(W + "author") == _AUTHOR
    return any(text.endswith(mark) and named_role(text.removesuffix(mark)) for mark in marks)


def _values(elements: Iterable[Element], *names: str) -> set[str]:
    """The values of attributes with these local names, in whichever version's namespace."""
    return {
        value for element in elements for key, value in element.items() if key.rpartition("}")[2] in names
    }


def _remove_anchors(package: Package, ids: Collection[str | None]) -> None:
    for name, story in list(stories(package)):
        for anchor in [anchor for anchor in story.iter(*_ANCHORS) if anchor.get(_ID) in ids]:
            remove_pieces([anchor])
            package.store(name, story)
