"""Markdown's marks within a line."""

import re

from zhangfa.styling.pasted.records import Span

_UNITS = "省|市|县|区|镇|乡|村|街道|局|年|月|日|号|(?:有限)?公司|集团|单位|大学|学院|学校|医院"
_AFTER_A_BLANK = rf"[\s*、，。；]|(?:{_UNITS})\*\*\w|同志|先生|女士"
"""The stars of 138****1234, 王**、李** and **市**局 hide something, and are text."""
_POWER = r"(?<=[A-Za-z0-9)])\*\*[A-Za-z0-9(]"
BOLD = rf"(?<!\*)(?!{_POWER})\*\*(?!{_AFTER_A_BLANK})(?P<bold>[^*]++)(?<![\s(])\*\*(?!\*)"
_MARKS = re.compile(
    rf"{BOLD}|(?<!`)`(?P<literal>[^`]++)`(?!`)|\\(?P<escaped>[-\\`*_#.|+>\[\]()])"
    r"|^\*(?P<aside>[^*\s][^*]*+)\*$|(?<!\\)(?P<break><br ?/?>)"
    r"|(?<!!)\[(?P<address>[^\[\].]++\.[A-Za-z][^\[\]]++)\]\((?:mailto:|https?://)?(?P=address)/?\)"
    r"|(?<!!)\[(?P<link>[^\[\]]++)\](?=\(\w+:)"
)
_PATH_OR_FORMULA = re.compile(r"\\(?:[^\W_]|\(|\[(?!\d+\\\]))|\$")


def without_inline_marks(line: Span) -> list[Span]:
    spans, done, keeps_backslashes = [], 0, _PATH_OR_FORMULA.search(line.text)
    for match in _MARKS.finditer(line.text):
        kind = match.lastgroup or ""
        if kind == "escaped" and keeps_backslashes:
            continue
        inner = line.cut(*match.span(kind))
        inner = inner._replace(text="\n") if kind == "break" else inner
        spans.append(line.cut(done, match.start()))
        spans += without_inline_marks(inner._replace(bold=True)) if kind == "bold" else [inner]
        done = match.end()
    return [*spans, line.cut(done)]
