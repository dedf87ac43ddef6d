"""Automatic numbers as Word shows them."""

import pytest

from tests.docx_builder import abstract_num, docx, level, num, numbered, p, style, table, text_box
from zhangfa.word import read_document

OUTLINE = abstract_num(0, level(0, text="%1"), level(1, text="%1.%2"), level(2, text="%1.%2.%3"))
ONE_LIST = OUTLINE + num(1, 0)


def items(*depths, num_id=1):
    return "".join(p("项", ppr=numbered(num_id, depth)) for depth in depths)


def numbers(body, numbering=ONE_LIST, **parts):
    return [
        paragraph.number for paragraph in read_document(docx(body, numbering=numbering, **parts)).paragraphs
    ]


@pytest.mark.parametrize(
    ("number_format", "text", "start", "shown"),
    [
        ("chineseCountingThousand", "第%1条", 36, "第三十六条"),
        ("chineseCountingThousand", "%1", 105, "一百零五"),
        ("chineseCounting", "（%1）", 1, "（一）"),
        ("chineseCounting", "%1、", 12, "十二、"),
        ("japaneseCounting", "第%1章", 21, "第二十一章"),
        ("chineseLegalSimplified", "%1", 3, "叁"),
        ("ideographDigital", "%1", 20, "二〇"),
        ("ideographTraditional", "%1", 2, "乙"),
        ("decimalEnclosedCircleChinese", "%1", 10, "⑩"),
        ("decimalEnclosedCircleChinese", "%1", 11, "11"),
        ("decimalEnclosedFullstop", "%1", 2, "⒉"),
        ("decimalFullWidth", "%1", 12, "１２"),
        ("decimalZero", "%1", 7, "07"),
        ("decimal", "[%1]", 0, "[0]"),
        ("upperRoman", "%1", 1994, "MCMXCIV"),
        ("lowerLetter", "%1)", 28, "bb)"),
        ("ordinal", "%1", 12, "12th"),
        ("none", "注%1：", 1, "注："),
        ("bullet", "—", 1, "—"),
        ("thaiNumbers", "%1", 4, "4"),
    ],
)
def test_number_formats(number_format, text, start, shown):
    numbering = abstract_num(0, level(0, number_format, text, start=start)) + num(1, 0)
    assert numbers(items(0), numbering) == [shown]


def test_a_symbol_font_bullet_is_readable():
    bullet = level(0, "bullet", "\uf06c", rpr='<w:rFonts w:ascii="Wingdings"/>')
    assert numbers(items(0), abstract_num(0, bullet) + num(1, 0)) == ["●"]


def test_deeper_levels_restart():
    assert numbers(items(0, 1, 1, 2, 0, 1)) == ["1", "1.1", "1.2", "1.2.1", "2", "2.1"]


def test_a_skipped_level_is_used_up():
    assert numbers(items(0, 2, 1)) == ["1", "1.1.1", "1.2"]


def test_a_level_may_never_restart():
    clause = level(1, "chineseCounting", "第%2条", extra='<w:lvlRestart w:val="0"/>')
    assert numbers(items(0, 1, 0, 1), abstract_num(0, level(0), clause) + num(1, 0))[-1] == "第二条"


def test_legal_numbering_shows_a_chinese_parent_in_digits():
    levels = level(0, "chineseCounting", "第%1章"), level(1, text="%1.%2", extra="<w:isLgl/>")
    assert numbers(items(0, 1), abstract_num(0, *levels) + num(1, 0)) == ["第一章", "1.1"]


def test_the_count_goes_on_across_a_table_and_inside_it():
    assert numbers(items(0) + table(["格", items(0)]) + items(0)) == ["1", "", "2", "3"]


def test_lists_with_one_definition_count_on_unless_one_restarts():
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="12"/></w:lvlOverride>'
    body = items(0) + items(0, num_id=2) + items(0, 0, num_id=3)
    assert numbers(body, OUTLINE + num(1, 0) + num(2, 0) + num(3, 0, restart)) == ["1", "2", "12", "13"]


def test_a_list_may_override_a_level():
    override = f'<w:lvlOverride w:ilvl="0">{level(0, "upperLetter", "附录%1")}</w:lvlOverride>'
    assert numbers(items(0, 1), OUTLINE + num(1, 0, override)) == ["附录A", "A.1"]


def test_a_style_takes_the_level_that_names_it_and_a_paragraph_may_opt_out():
    levels = level(0, text="%1"), level(1, text="%1.%2", extra='<w:pStyle w:val="h2"/>')
    styles = style("h2", "heading 2", ppr='<w:numPr><w:numId w:val="1"/></w:numPr>')
    heading = '<w:pStyle w:val="h2"/>'
    body = p("甲", ppr=heading) + p("乙", ppr=heading + numbered(0)) + p("丙", ppr=heading)
    assert numbers(body, abstract_num(0, *levels) + num(1, 0), styles=styles) == ["1.1", "", "1.2"]


def test_a_list_style_leads_to_its_definition():
    numbering = OUTLINE + abstract_num(1, '<w:numStyleLink w:val="list"/>') + num(1, 0) + num(2, 1)
    styles = style("list", "List", kind="numbering", ppr=numbered(1))
    assert numbers(items(0, 1, num_id=2), numbering, styles=styles) == ["1", "1.1"]


def test_an_empty_item_counts_and_a_deleted_one_does_not():
    deleted = p(ppr=numbered() + '<w:rPr><w:del w:id="1" w:author="A"/></w:rPr>')
    assert numbers(p(ppr=numbered()) + deleted + items(0)) == ["1", "", "2"]


def test_a_text_box_counts_once_and_apart_from_the_text():
    assert numbers(items(0) + p(text_box(items(0, 0))) + items(0)) == ["1", "", "1", "2", "2"]


def test_an_undefined_list_or_level_shows_no_number():
    assert numbers(items(0, num_id=7) + items(5)) == ["", ""]


def test_a_typed_number_stays_text():
    (paragraph,) = read_document(docx(p("12. 条目"))).paragraphs
    assert (paragraph.number, paragraph.text) == ("", "12. 条目")
