"""Looks that a sample defines as styles and does not show, as a school's blank template does."""

import re
from collections.abc import Mapping, Sequence

from zhangfa.document import HEADINGS, ROLE_NAMES, Paragraph, Role, name_key
from zhangfa.styling import names
from zhangfa.styling.drafts import commonest
from zhangfa.styling.sample.observing import Example, layout_of, sayable
from zhangfa.styling.sample.surroundings import Seen

_FEWEST_TO_JUDGE_BY = 12
_ANY_WIDTH = 415.0
# What schools and offices call their styles. The first match counts.
_CALLED = {
    Role.FIGURE_CAPTION: "图(?:片|形)?(?:题|名|标题)|figurecaption",
    Role.TABLE_CAPTION: "表格?(?:题|名|标题)|tablecaption",
    **{role: f"[{'一二三四五'[n]}{n + 1}]级(?:节|条)?标题" for n, role in enumerate(HEADINGS)},
    Role.MATTER_HEADING: "(?:摘要|致谢|参考文献|前言).?标题",
    Role.ABSTRACT_EN: "英文摘要|abstract",
    Role.ABSTRACT_ZH: "摘要",
    Role.KEYWORDS_EN: "英文关键[词字]|keywords",
    Role.KEYWORDS_ZH: "关键[词字]",
    Role.REFERENCE: "参考文献|bibliography|references",
    Role.BODY: "^(?:论文|公文|报告|标准)?(?:正文|段落?)$",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _CALLED.items()}


def defined_looks(
    styles: Sequence[Paragraph], examples: Mapping[Role, Sequence[Example]]
) -> dict[Role, Seen]:
    """Every file has styles that nobody chose, so a sample with text of its own is trusted with few."""
    meant: dict[Role, Paragraph] = {}
    for style in sorted(styles, key=lambda style: _is_words_own(style.style)):
        for role in _roles_of(style.style):
            meant.setdefault(role, style)
    if sum(map(len, examples.values())) >= _FEWEST_TO_JUDGE_BY:
        in_use = {role: commonest(one.style for one in group) for role, group in examples.items()}
        followed = [role for role in meant if role is not Role.BODY and in_use.get(role) == meant[role].style]
        meant = {role: style for role, style in meant.items() if followed and not _is_words_own(style.style)}
    return {role: _look(style, role) for role, style in meant.items() if role not in examples}


def _is_words_own(style: str) -> bool:
    return names.is_built_in(style) or style.casefold() == "normal"


def _roles_of(style: str) -> list[Role]:
    key, meaning = name_key(style), names.meaning_of(style)
    if meaning and meaning.any_caption:
        return [Role.FIGURE_CAPTION, Role.TABLE_CAPTION]
    if key.startswith(("toc", "tableof")):
        return []  # one look for all levels would flatten the contents
    if role := Role.BODY if key == "normal" else meaning.role if meaning else ROLE_NAMES.get(key):
        return [role]
    return [role for role, pattern in _PATTERNS.items() if pattern.search(key)][:1]


def _look(style: Paragraph, role: Role) -> Seen:
    text, layout = style.text_format, style.format
    seen: Seen = {name: (getattr(text, name),) for name in ("chinese_font", "latin_font")}
    seen |= {name: getattr(text, name) for name in ("size", "bold", "italic", "color")}
    seen |= {name: getattr(layout, name) for name in ("space_before", "space_after", "page_break_before")}
    seen |= layout_of(style, role, text.size, _ANY_WIDTH)
    return {name: value for name, value in seen.items() if sayable(name, value)}
