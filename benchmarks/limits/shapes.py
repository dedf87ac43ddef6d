"""Documents that have a great many of one thing, and little else."""

from collections.abc import Callable

from tests.docx_builder import (
    abstract_num,
    comment,
    comment_end,
    comment_start,
    docx,
    field,
    field_start,
    level,
    num,
    numbered,
    p,
    picture,
    r,
    section,
    style,
    table,
    text_box,
)

_SENTENCE = "实验在相同条件下重复进行，并记录每次的结果。"


def _each(count: int, make: Callable[[int], str]) -> str:
    return "".join(map(make, range(1, count + 1)))


def _nested_tables(count: int) -> bytes:
    inner = p(_SENTENCE)
    for _ in range(80):
        inner = table([inner]) + p()
    return docx(inner * (count // 81))


def _styles(count: int) -> bytes:
    return docx(
        _each(count, lambda n: p(_SENTENCE, ppr=f'<w:pStyle w:val="s{n}"/>')),
        styles=_each(count, lambda n: style(f"s{n}", f"Style {n}", based_on=f"s{n - 1}")),
    )


def _lists(count: int) -> bytes:
    return docx(
        _each(count, lambda n: p(_SENTENCE, ppr=numbered(n))),
        numbering=_each(count, lambda n: abstract_num(n, level(0))) + _each(count, lambda n: num(n, n)),
    )


def _overlapping_comments(count: int) -> bytes:
    body = _each(count, lambda n: p(comment_start(n), _SENTENCE)) + p(_each(count, comment_end))
    return docx(body, comments=_each(count, lambda n: comment(n, "正文")))


def _footnotes(count: int) -> bytes:
    return docx(
        _each(count // 2, lambda n: p(_SENTENCE, f'<w:r><w:footnoteReference w:id="{n}"/></w:r>')),
        footnotes=_each(count // 2, lambda n: f'<w:footnote w:id="{n}">{p(_SENTENCE)}</w:footnote>'),
    )


def _headers(count: int) -> bytes:
    body = _each(count, lambda n: p(_SENTENCE, ppr=section(footer=n)))
    return docx(body + section(), footers=[p(field("PAGE", "1"))] * count)


def _bookmarked(n: int) -> str:
    start, end = f'<w:bookmarkStart w:id="{n}" w:name="_Ref{n}"/>', f'<w:bookmarkEnd w:id="{n}"/>'
    return p(start, f"第{n}章 实验", end) + p("见", field(f"REF _Ref{n}", f"第{n}章 实验"), _SENTENCE)


def _looks(n: int) -> str:
    return p(_SENTENCE, ppr=f'<w:ind w:left="{n}"/>', rpr=f'<w:rFonts w:eastAsia="字体{n}"/>')


PARAGRAPHS: dict[str, Callable[[int], bytes]] = {
    "empty paragraphs": lambda count: docx(p(_SENTENCE) + p() * (count - 2) + p(_SENTENCE)),
    "like paragraphs": lambda count: docx(p(_SENTENCE) * count),
    "unlike paragraphs": lambda count: docx(_each(count, _looks)),
    "headings": lambda count: docx(_each(count, lambda n: p(f"{n // 50}.{n % 50} 实验", rpr="<w:b/>"))),
    "typed items": lambda count: docx(_each(count, lambda n: p(f"（{n % 2 + 1}）{_SENTENCE}"))),
    "figures": lambda count: docx(
        _each(count // 3, lambda n: p(f"如图{n}所示。") + p(picture()) + p(f"图{n} 实验装置"))
    ),
    "references": lambda count: docx(p("参考文献") + _each(count - 1, lambda n: p(f"[{n}] 文献[J]. 2020."))),
    "cross-references": lambda count: docx(_each(count // 2, _bookmarked)),
    "open fields": lambda count: docx(p(field_start("TOC"), _SENTENCE) * count),
    "pages": lambda count: docx(p(_SENTENCE, '<w:r><w:br w:type="page"/></w:r>') * count),
    "table rows": lambda count: docx(table(*[["甲", "1"]] * (count // 2))),
    "table columns": lambda count: docx(table(["甲"] * count)),
    "tables": lambda count: docx((table(["甲"]) + p()) * (count // 2)),
    "nested tables": _nested_tables,
    "text boxes": lambda count: docx(p(text_box(p("甲")) * (count // 2 - 1))),
    "footnotes": _footnotes,
    "sections": lambda count: docx(p(_SENTENCE, ppr=section()) * count),
    "footers": lambda count: _headers(count // 2),
    "styles": _styles,
    "lists": _lists,
    "overlapping comments": lambda count: _overlapping_comments(count // 2),
}
"""Each takes about how many paragraphs it is to have."""

RUNS: dict[str, Callable[[int], bytes]] = {
    "runs": lambda count: docx(p((r("甲") + r("a", "<w:b/>")) * (count // 2))),
    "fields": lambda count: docx(p(field("SEQ 图", "1") * (count // 5))),
    "tabs": lambda count: docx(p("甲", "<w:r><w:tab/></w:r>" * count, "乙")),
    "mentions": lambda count: docx(p(picture()) + p("图1 装置") + p("见图1，" * count)),
}
"""Each takes about how many runs its one paragraph is to have."""


def _repeated(piece: str) -> Callable[[int], bytes]:
    return lambda count: docx(p("一、实验") + p("1" + piece * (count // len(piece)) + "x") + p(_SENTENCE))


CHARACTERS = {
    f"characters {piece!r}": _repeated(piece)
    for piece in (
        _SENTENCE,
        "甲",
        "a",
        "1",
        "一",
        " ",
        ".",
        "1.",
        "（",
        "《",
        "a ",
        "\t",
        "\n",
        "_",
        "图1",
        "甲 ",
    )
}
"""Each takes about how many characters its longest paragraph is to have."""
