import pytest

from tests.docx_builder import equation, p, picture, r
from tests.styling.keeping import CENTRED, INDENT, TAB, TEXT, keep, size
from zhangfa.document import Length


@pytest.mark.parametrize("padding", [r("　　"), r("    "), r("  ") + r("　"), TAB])
def test_spaces_that_make_an_indent_become_one(padding):
    kept = keep([("body", p(padding, TEXT))])
    assert (kept[0].text, kept[0].format.first_line_indent) == (TEXT, Length(2.0, "char"))
    assert kept.report.paragraphs[0].padding + TEXT == kept.before.paragraphs[0].text


def test_spaces_add_to_an_indent_that_is_there():
    kept = keep([("body", p("　　" + TEXT, ppr=INDENT))])
    assert (kept[0].text, kept[0].format.first_line_indent) == (TEXT, Length(4.0, "char"))


def test_spaces_that_centre_a_caption_become_an_alignment_and_no_indent():
    kept = keep([("figure_caption", p(" " * 28 + "图1 系统流程", rpr=size(12)))])
    assert (kept[0].text, kept[0].format.alignment) == ("图1 系统流程", "center")
    assert kept[0].format.first_line_indent == Length()


def test_a_signature_stays_where_its_spaces_put_it():
    kept = keep([("issuer", p(" " * 40 + "办公室", rpr=size(16)))])
    assert (kept[0].text, kept[0].format.first_line_indent) == ("办公室", Length(20.0, "char"))


@pytest.mark.parametrize(
    "block",
    [
        pytest.param(("code", p("    return 0")), id="code"),
        pytest.param(("body", p(r("      ", '<w:u w:val="single"/>'), "同志：")), id="an underlined blank"),
        pytest.param(("figure_caption", p("    图1 甲        图2 乙")), id="captions side by side"),
        pytest.param(("figure_caption", p("  图1 甲", ppr=CENTRED)), id="centred already"),
        pytest.param(("body", p(picture(), "  " + TEXT)), id="after a picture"),
        pytest.param(("body", p(f'<w:ins w:id="1" w:author="A">{r("　　")}</w:ins>', TEXT)), id="a revision"),
        pytest.param(("formula", p("        x = 1        (1)")), id="an equation"),
    ],
)
def test_other_white_space_is_spared(block):
    kept = keep([block])
    assert kept[0].text == kept.before.paragraphs[0].text
    assert kept.changes(0) == {}


def test_an_equation_keeps_its_tab_stops_and_baseline_shift():
    stops = '<w:tabs><w:tab w:val="center" w:pos="4200"/><w:tab w:val="right" w:pos="8400"/></w:tabs>'
    numbered_equation = ("formula", p(TAB, equation("x=1"), TAB, "(1)", ppr=stops))
    lowered = r("y", '<w:position w:val="-10"/>')
    kept = keep([numbered_equation, numbered_equation, ("formula", p(lowered))])
    assert kept.in_style("Formula", "w:pPr/w:tabs/w:tab/@w:pos") == ["4200", "8400"]
    assert kept.find("//w:p[3]//w:tabs/w:tab/@w:val") == ["clear", "clear"]
    assert kept.find("//w:position/@w:val") == ["-10"]
