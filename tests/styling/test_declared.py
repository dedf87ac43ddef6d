from dataclasses import replace

import pytest

from zhangfa.document import POSITIONAL_ROLES, Cell, Document, Mark, Paragraph, Role
from zhangfa.styling import declared_roles, plan_keep
from zhangfa.styling.names import derived_style, meaning_of, role_style, variant
from zhangfa.styling.plan import SourceFacts

FACTS = SourceFacts({}, lambda blanks: False)


def in_styles(*styles):
    return Document(tuple(Paragraph(index, "表1 文字", style=name) for index, name in enumerate(styles)))


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_role_style_and_variant_leads_back_to_its_role(language):
    for role in set(Role) - POSITIONAL_ROLES:
        name = role_style(role, language)
        assert meaning_of(name).role is role
        assert meaning_of(derived_style(name, role, variant(2), language)).role is role


def test_words_own_styles_prove_nothing_in_a_hand_formatted_document():
    assert declared_roles(in_styles("heading 1", "Title", "caption", "作者", *["Normal"] * 5)) == {
        3: Role.AUTHOR
    }


def test_a_converted_document_in_body_text_is_not_in_role_styles():
    assert declared_roles(in_styles("heading 1", "Body Text", "Body Text")) == {}


def test_words_own_styles_count_beside_role_styles():
    document = in_styles("Heading 1", "文本段落", "caption", "toc 2", "Normal")
    assert declared_roles(document) == {0: Role.HEADING_1, 1: Role.BODY, 2: Role.TABLE_CAPTION, 3: Role.TOC}


def test_a_styled_title_above_a_form_does_not_make_it_a_formatted_document():
    title = Paragraph(0, "开题报告", style="heading 1")
    prose, datum = (
        Paragraph(1, text, style="Normal", cell=Cell(0, 0, 0, 1, 1)) for text in ("正文" * 50, "3.5")
    )
    assert declared_roles(Document((title, prose))) == {}
    assert declared_roles(Document((title, datum))) == {0: Role.HEADING_1}


def test_blanks_and_text_boxes_declare_nothing():
    boxed = Paragraph(1, "文字", style="文本段落", marks=frozenset({Mark.IN_TEXT_BOX}))
    assert declared_roles(Document((Paragraph(0, style="文本段落"), boxed))) == {}


def test_in_a_formatted_document_only_the_user_can_give_a_cell_a_role():
    cell = Paragraph(1, "一、背景", style="Normal", cell=Cell(0, 0, 0, 1, 1))
    document = Document((Paragraph(0, "文字", style="文本段落"), cell))
    roles = {0: Role.BODY, 1: Role.HEADING_1}
    assert [edit.paragraph for edit in plan_keep(document, roles, FACTS).edits] == [0]
    assert plan_keep(replace(document, roles=roles), roles, FACTS).edits[1].style == "heading 1"
