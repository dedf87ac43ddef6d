"""Every displayed number stays. `keep` itself checks that; these also check where the number then lives."""

from benchmarks.validation import new_errors
from tests.docx_builder import abstract_num, level, num, numbered, p, style
from tests.styling.keeping import BOLD, NORMAL, body, heading_style, keep, outline, size, styled

IN_LIST = '<w:numPr><w:numId w:val="1"/></w:numPr>'
HANGING = '<w:ind w:left="420" w:hanging="420"/>'


def chapters(first="", second=""):
    links = [f'<w:pStyle w:val="{style_id}"/>' if style_id else "" for style_id in (first, second)]
    levels = level(0, text="%1", extra=links[0], ppr=HANGING), level(1, text="%1.%2", extra=links[1])
    return abstract_num(0, *levels) + num(1, 0)


def test_a_number_from_the_old_style_moves_to_the_new_one():
    styles = NORMAL + style("z", "章标题", ppr=IN_LIST, rpr=BOLD) + style("t", "一级条标题", based_on="z")
    kept = keep(
        [
            ("heading_1", p("范围", ppr=styled("z"))),
            ("heading_2", p("总则", ppr=styled("t"))),
            p(ppr=styled("t")),
            ("heading_2", p("要求", ppr=styled("t"))),
            ("heading_1", p("术语", ppr=styled("z"))),
        ],
        styles=styles,
        numbering=chapters("z", "t"),
    )
    assert kept.numbers() == ["1", "1.1", "1.2", "1.3", "2"]
    assert kept.find("//w:lvl/w:pStyle/@w:val", "numbering") == ["Heading1", "Heading2"]
    assert kept.in_style("heading 2", "w:pPr/w:numPr/*/@w:val") == ["1", "1"]
    assert kept.find("//w:p[w:r]//w:numPr") == []


def test_a_typed_number_is_not_doubled_by_a_numbered_heading_style():
    kept = keep(
        [("heading_1", p("1 概述")), *body(), ("heading_1", p("2 方法"))],
        styles=NORMAL + heading_style(1, ppr=IN_LIST),
        numbering=chapters("h1"),
    )
    assert kept.styles()[0] == "heading 1"
    assert kept.numbers() == ["", "", ""]
    assert kept.find("//w:pStyle", "numbering") == []


def test_matter_headings_take_no_chapter_number_and_the_contents_stay_out_of_themselves():
    kept = keep(
        [
            ("matter_heading", p("摘要", rpr=BOLD)),
            *body(),
            ("matter_heading", p("目　录", rpr=BOLD)),
            ("heading_1", p("绪论", ppr=styled("h1"))),
            ("matter_heading", p("致谢", rpr=BOLD)),
        ],
        styles=NORMAL + heading_style(1, ppr=IN_LIST),
        numbering=chapters("h1"),
    )
    assert kept.numbers() == ["", "", "", "1", ""]
    assert kept.levels() == [1, 0, 0, 1, 1]
    assert kept.styles()[::2] == ["前后置标题", "TOC Heading", "前后置标题"]


def test_a_level_that_mixes_automatic_and_typed_numbers_keeps_each():
    automatic = ("heading_1", p("方法", ppr=styled("h1")))
    kept = keep(
        [automatic, ("heading_1", p("12 结果", rpr=BOLD)), automatic, automatic],
        styles=NORMAL + heading_style(1, ppr=IN_LIST),
        numbering=chapters("h1"),
    )
    assert kept.numbers() == ["1", "", "2", "3"]
    assert kept[1].text == "12 结果"
    assert new_errors(kept.source, kept.data, ".docx") == []


def test_a_heading_that_opted_out_of_its_list_leaves_the_style_numbered():
    automatic = ("heading_1", p("方法", ppr=styled("h1")))
    kept = keep(
        [automatic, ("heading_1", p("7 结果", ppr=styled("h1") + numbered(0))), automatic],
        styles=NORMAL + heading_style(1, ppr=IN_LIST),
        numbering=chapters("h1"),
    )
    assert kept.numbers() == ["1", "", "2"]
    assert kept.in_style("heading 1", "w:pPr/w:numPr/w:numId/@w:val") == ["1"]


def test_a_numbered_blank_goes_on_supplying_the_letter_of_a_caption():
    letters = level(0, "upperLetter", "%1", extra='<w:pStyle w:val="m"/>'), level(1, text="图%1.%2")
    marker = p(ppr=styled("m"))
    caption = ("figure_caption", p("流程", ppr=numbered(1, 1)))
    kept = keep(
        [marker, caption, marker, caption],
        styles=NORMAL + style("m", "附录图标号", ppr=IN_LIST + outline(1), rpr=size(0.5)),
        numbering=abstract_num(0, *letters) + num(1, 0),
    )
    assert kept.numbers() == ["A", "图A.1", "B", "图B.1"]
    assert kept.levels() == [0, 0, 0, 0]


def test_two_roles_that_share_a_list_level_count_on_together():
    kept = keep(
        [(role, p("要求", ppr=numbered())) for role in ("heading_1", "clause", "heading_1", "clause")],
        numbering=chapters(),
    )
    assert kept.numbers() == ["1", "2", "3", "4"]
    assert len(kept.find("//w:pStyle", "numbering")) == 1
