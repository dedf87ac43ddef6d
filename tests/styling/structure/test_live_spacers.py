"""Blank paragraphs go where they only make a gap."""

import pytest

from tests.docx_builder import abstract_num, field_char, field_start, level, num, numbered, p, section, table
from tests.styling.keeping import PAGE_BREAK, TEXT
from tests.styling.structure.making_live import PROSE, SPACERS, bookmark, lines, made_live

CHAPTER = lines("1 第二章 方法")
TABLE = ("table", table(["数"]))
PAGE_BEGAN = "<w:r><w:lastRenderedPageBreak/></w:r>"
FLOATING = '<w:r><w:pict><v:shape style="position:absolute"/></w:pict></w:r>'


def outcome(*blocks, **parts):
    structure = made_live(blocks, SPACERS, **parts).report.structure
    return structure.blanks, structure.page_breaks


def test_gaps_go_even_with_spaces_in_them():
    assert outcome(PROSE, p(), p("　 "), *CHAPTER, p(), PROSE, p()) == ((1, 2, 4, 6), ())


@pytest.mark.parametrize(
    "blank",
    [
        p(PAGE_BREAK),
        p(ppr=section()),
        p(bookmark("here")),
        p(ppr=numbered(1)),
        p(ppr='<w:pBdr><w:bottom w:val="single" w:sz="4"/></w:pBdr>'),
        p("    ", rpr='<w:u w:val="single"/>'),
    ],
)
def test_a_blank_that_holds_something_stays(blank):
    numbering = abstract_num(0, level(0)) + num(1, 0)
    assert outcome(PROSE, p(), blank, PROSE, numbering=numbering) == ((1,), ())


@pytest.mark.parametrize(
    "blocks",
    [
        [*lines("cover_title 题目"), p(), p(), *lines("date 2026年"), p(), p(), *CHAPTER, PROSE],
        [PROSE, ("table", table([p("数") + p() + p()])), PROSE],
        [PROSE, ("body", p(TEXT, FLOATING)), p(), p(), PROSE],
        [PROSE, *lines("code a = 1"), p(), *lines("code b = 2")],
        [("body", p(TEXT, field_start("BIBLIOGRAPHY"))), p(), ("body", p(TEXT, field_char("end")))],
        [PROSE, *[p()] * 8, PROSE],
    ],
    ids=["cover", "cell", "floating", "code", "field", "room to write"],
)
def test_blanks_that_lay_something_out_stay(blocks):
    assert outcome(*blocks) == ((), ())


def test_one_blank_stays_between_tables_and_after_the_last():
    assert outcome(PROSE, TABLE, p(), p(), TABLE, p(), p()) == ((3, 6), ())


def test_enters_before_a_chapter_become_a_page_break():
    assert outcome(PROSE, *[p()] * 6, *CHAPTER) == ((1, 2, 3, 4, 5, 6), (7,))


def test_a_page_that_is_broken_already_is_not_broken_twice():
    assert outcome(PROSE, p(PAGE_BREAK), *[p()] * 6, *CHAPTER) == ((2, 3, 4, 5, 6, 7), ())


def test_words_record_of_where_pages_began_decides():
    assert outcome(PROSE, *[p()] * 3, ("heading_1", p(PAGE_BEGAN, "结论")))[1] == (4,)
    assert outcome(("body", p(PAGE_BEGAN, TEXT)), *[p()] * 6, *CHAPTER) == ((1, 2, 3, 4, 5, 6), ())


def test_half_a_page_of_enters_is_a_break_although_word_recorded_none_among_them():
    above = ("keywords_zh", p(PAGE_BEGAN, "关键词：旅游"))
    assert outcome(PROSE, above, *[p()] * 20, ("subtitle", p("On Travel")))[1] == (22,)
    assert outcome(PROSE, above, *[p()] * 20, PROSE) == ((), ())
