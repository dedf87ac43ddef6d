import pytest

from tests.docx_builder import p, picture, table, text_box
from tests.styling.check.checking import TEXT, by_hand

BODY = p(TEXT)
FIGURE = ("figure", p(picture()))
TABLE = ("table", table(["项目", "数量"], ["图书", "12"]))


def heading(level, text):
    return f"heading_{level}", p(text)


def caption(text):
    return "table_caption" if text.startswith("表") else "figure_caption", p(text)


def test_a_required_element_is_missed_and_a_cover_title_serves_for_a_title():
    assert by_hand(BODY, more="required: title") == [("missing_element", [None])]
    assert by_hand(("cover_title", p("档案整理")), BODY, more="required: title") == []


@pytest.mark.parametrize(
    ("blocks", "at"),
    [
        ([heading(1, "概述"), heading(3, "细节")], [1]),
        ([heading(2, "背景"), heading(1, "概述")], [0]),
        ([heading(1, "1 概述"), heading(2, "1.1.1 细节")], [1]),
        ([heading(1, "概述"), heading(2, "背景"), heading(3, "细节"), heading(1, "方法")], None),
        ([heading(1, "1 范围"), ("clause", p("1.1 " + TEXT)), heading(3, "1.1.1 细节")], None),
        ([("matter_heading", p("附录A")), heading(2, "A.1 示例")], None),
    ],
)
def test_skipped_levels(blocks, at):
    assert dict(by_hand(*blocks)).get("skipped_level") == at


def test_skipped_and_repeated_numbers():
    found = by_hand(*(heading(1, text) for text in ("一、甲", "二、乙", "四、丙", "五、丁", "五、戊")))
    assert found == [("skipped_number", [2]), ("repeated_number", [4])]


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ([FIGURE, BODY], [("missing_caption", [1])]),
        ([TABLE, BODY], [("missing_caption", [1])]),
        ([FIGURE, caption("图1 流程"), FIGURE, BODY], [("missing_caption", [3])]),
        ([TABLE, caption("表1 藏量"), TABLE], [("missing_caption", [1])]),
        ([caption("图1 流程"), FIGURE, BODY], [("caption_side", [1])]),
        ([TABLE, caption("表1 藏量"), BODY], [("caption_side", [5])]),
        ([FIGURE, p("（a）之前"), FIGURE, p(), caption("图1 对比")], []),
        ([caption("表1 藏量"), ("note", p("单位：册")), TABLE], []),
        ([FIGURE, p("图1 没有认出的图题")], []),
        ([caption("表1 截图"), FIGURE], []),
        ([TABLE, caption("图1 用表格画的图")], []),
        ([("figure", p(picture().replace('cy="1440000"', 'cy="300000"')))], []),
        ([("figure", p(text_box(p("提示"))))], []),
    ],
)
def test_captions(blocks, expected):
    assert by_hand(BODY, *blocks) == expected


def test_a_logo_before_the_text_needs_no_caption():
    assert by_hand(FIGURE, ("cover_title", p("档案整理")), BODY) == []


def test_an_official_document_needs_captions_only_if_most_figures_have_one():
    captioned = [FIGURE, caption("图1 甲"), FIGURE, caption("图2 乙")]
    assert "missing_caption" not in dict(by_hand(BODY, FIGURE, BODY, TABLE, template="official"))
    assert dict(by_hand(BODY, *captioned, FIGURE, template="official"))["missing_caption"] == [5]


@pytest.mark.parametrize(
    ("words", "dangles"),
    [
        ("流程如图2-2所示。", True),
        ("数据见表2-1。", True),
        ("As Fig. 3 shows, it grows.", True),
        ("流程如图 2.1 所示。", False),
        ("选出代表3人，发表2篇论文。", False),
        ("应符合GB/T 1234—2020中的规定，见表5。", False),
    ],
)
def test_mentions(words, dangles):
    found = by_hand(p(TEXT + words), FIGURE, caption("图2－1 流程"))
    assert dict(found).get("missing_target") == ([0] if dangles else None)
