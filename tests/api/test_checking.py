import pickle

import pytest
from lxml import html

from benchmarks import cache
from benchmarks.independent.compare import compare
from benchmarks.validation import new_errors
from tests.docx_builder import docx, p, r, unzipped
from tests.styling.check.checking import HOUSE, TEXT, build, check, font
from zhangfa.api.annotating import annotate_document
from zhangfa.api.checking import check_document, commented_copy, report_html
from zhangfa.api.formatting import format_document
from zhangfa.templates import BUILT_IN
from zhangfa.templates.files import read_template
from zhangfa.word import read_document

TEMPLATE = read_template(HOUSE.encode())
RIGHT, WRONG = p(TEXT), p(TEXT, rpr=font("等线") + '<w:sz w:val="28"/>')


def commented(*blocks):
    data, roles = build(*blocks)
    return data, roles, commented_copy(data, check_document(data, TEMPLATE, roles=roles), "zh")


def comments(data):
    part = html.fromstring(unzipped(data)["word/comments.xml"])
    return [comment.text_content() for comment in part.iter("w:comment")]


def test_a_stretch_of_like_paragraphs_has_one_comment():
    first, second = comments(commented(*[WRONG] * 30, RIGHT, WRONG)[2])
    assert "等线" in first and "四号" in first and "29" in first
    assert "29" not in second


def test_scattered_deviations_do_not_flood_the_margin():
    found = comments(commented(*[WRONG, RIGHT] * 30)[2])
    assert len(found) == 3
    assert "另有 27 处" in found[-1]


def test_comments_give_no_roles_break_nothing_and_are_replaced_or_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_FOLDER", tmp_path)
    data, roles, copy = commented(RIGHT, WRONG)
    assert not read_document(copy).roles
    assert not new_errors(data, copy, ".docx")
    again = check_document(copy, TEMPLATE, roles=roles)
    assert again == check_document(data, TEMPLATE, roles=roles)
    assert comments(commented_copy(copy, again, "zh")) == comments(copy)
    cleaned = annotate_document(copy, "remove")
    assert comments(cleaned) == []
    assert not compare(data, cleaned, set()).losses


def test_the_report_keeps_text_as_text_and_needs_no_other_file():
    markup = '<img src="x"><script>1</script>'
    checked = check(p(TEXT, r(f"字{markup}", font("&lt;b&gt;字体"))))
    page = html.fromstring(report_html(checked, markup, "zh"))
    assert page.findtext(".//h1") == markup
    assert "<b>字体" in page.text_content() and '字<img src="x">' in page.text_content()
    assert not page.xpath("//img | //script | //link | //b")


def test_a_result_can_go_to_another_process():
    checked = check(WRONG)
    assert pickle.loads(pickle.dumps(checked)) == checked


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_formatted_draft_has_nothing_left_to_mend(name):
    lines = [
        ("title", p("档案整理办法")),
        ("heading_1", p("一、总则")),
        p("　　" + TEXT),
        ("reference", WRONG),
    ]
    data, roles = build(*lines)
    assert any(finding.rule.mendable for finding in check_document(data, name, roles=roles).findings)
    result = format_document(data, roles=roles, template=name).data
    assert [one for one in check_document(result, name, roles=roles).findings if one.rule.mendable] == []


def test_an_empty_document_lacks_what_is_required():
    checked = check_document(docx(), "official", roles={})
    assert checked.findings[0].rule.code == "missing_element"
    assert read_document(commented_copy(docx(), checked, "en")).paragraphs == ()
