"""Tables of contents and lists of figures collect the same entries under the new styles."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from zhangfa.document import Paragraph, Role
from zhangfa.styling.drafts import PROSE, Draft, commonest
from zhangfa.styling.field_codes import DocumentFields, FieldCode
from zhangfa.styling.names import CAPTIONS, heading_level

_NEVER_LISTED = (PROSE - {Role.CLAUSE}) | {Role.TOC, Role.FIGURE, Role.FORMULA, Role.CODE, Role.TABLE}
_RANGE = re.compile(r"\s*([1-9])\s*-\s*([1-9])")
_ALL_LEVELS = range(1, 10)


class _Contents:
    """What one TOC field collects."""

    def __init__(self, code: FieldCode, fields: DocumentFields) -> None:
        headings = code.switch("o")
        bounds = _RANGE.match(headings or "")
        self.levels = range(int(bounds[1]), int(bounds[2]) + 1) if bounds else _ALL_LEVELS
        self.by_heading = headings is not None or code.text.strip().upper() == "TOC"
        self.by_outline = code.switch("u") is not None
        listed = code.switch("t") or ""
        self.separator = ";" if ";" in listed else ","
        self.written = dict(_entries(listed.split(self.separator)))
        self.styles = {fields.style_named(name): level for name, level in self.written.items()}

    def level_of(self, style: str, outline_level: int) -> int:
        """0 where it makes no entry."""
        if listed := self.styles.get(style.casefold()):
            return listed
        level = (self.by_heading and heading_level(style)) or (self.by_outline and outline_level)
        return level if level in self.levels else 0

    def level_before(self, paragraph: Paragraph) -> int:
        return self.level_of(paragraph.style, paragraph.format.outline_level)


def lists_captions_by_style(fields: DocumentFields, drafts: Sequence[Draft]) -> bool:
    listed = {name for code in fields.of_kind("TOC") for name in _Contents(code, fields).styles}
    return bool(listed) and any(d.role in CAPTIONS and d.source.style.casefold() in listed for d in drafts)


def rewrite_contents(
    fields: DocumentFields, drafts: Sequence[Draft]
) -> Iterator[tuple[FieldCode, FieldCode]]:
    by_style: dict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        by_style[draft.style].append(draft)
    for code in fields.of_kind("TOC"):
        yield code, _rewrite(code, fields, by_style)


def _rewrite(code: FieldCode, fields: DocumentFields, by_style: dict[str, list[Draft]]) -> FieldCode:
    contents = _Contents(code, fields)
    entries = dict(contents.written)
    headings = set()
    for style, members in by_style.items():
        first = members[0]
        levels = [contents.level_before(draft.source) for draft in members]
        listed = [level for level in levels if level]
        outline_level = first.format.outline_level
        # A list of figures loses no entry; in the contents one misstyled line must not bring in its peers.
        enough = listed and ((first.role in CAPTIONS and contents.styles) or 2 * len(listed) >= len(levels))
        wanted = enough and first.role not in _NEVER_LISTED and not first.unlisted
        if first.role in CAPTIONS and (contents.by_heading or contents.by_outline):
            wanted = wanted and style.casefold() in contents.styles
        if not wanted:
            entries = {n: at for n, at in entries.items() if fields.style_named(n) != style.casefold()}
        elif contents.level_of(style, outline_level):
            continue
        elif heading_level(style):
            headings.add(outline_level)
        else:
            entries[style] = outline_level or commonest(listed)
    if headings:
        if contents.by_heading:
            headings |= set(contents.levels)
        code = code.with_switch("o", f'"{min(headings)}-{max(headings)}"')
    if entries != contents.written:
        pairs = contents.separator.join(f"{name}{contents.separator}{at}" for name, at in entries.items())
        code = code.with_switch("t", f'"{pairs}"' if pairs else None)
    return code


def _entries(words: list[str]) -> Iterator[tuple[str, int]]:
    """From name, level, name, level; a name without a level is at level 1."""
    words = [word.strip() for word in words]
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word and not word.isdecimal():
            yield word, int(following[:1]) if following.isdecimal() else 1
