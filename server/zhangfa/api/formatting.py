"""Formatting a document: recognise, plan, write."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from zhangfa.api.editing import open_to_edit, read_overruled
from zhangfa.document import Document, Role
from zhangfa.messages import Refusal
from zhangfa.styling import plan_keep
from zhangfa.styling.report import Report, paragraph_reports
from zhangfa.word.editing import apply_plan, save, source_facts, source_notices

TEMPLATES = {"keep": plan_keep}


@dataclass(frozen=True, slots=True)
class Formatted:
    data: bytes
    """The new file: Flat OPC if the source was, else a ZIP package of the source's kind."""
    roles: Mapping[int, Role]
    """The roles that were used, by source index."""
    report: Report


def format_document(
    source: Path | bytes,
    *,
    roles: Mapping[int, Role] | None = None,
    corrections: Mapping[int, Role] | None = None,
    model: str | Path | None = None,
    template: str = "keep",
) -> Formatted:
    """With `roles` given no model is loaded, and a paragraph that they leave out gets no role style.

    `corrections` count as role comments do, and overrule them in the result. Both go by source index.
    """
    if template not in TEMPLATES:
        known = ", ".join(TEMPLATES)
        raise Refusal(
            "unknown_template",
            f"There is no template called {template}. Choose from: {known}.",
            f"没有名为 {template} 的模板。可选：{known}。",
        )
    package = open_to_edit(source)
    document = read_overruled(package, corrections or {})
    document = replace(document, roles={**document.roles, **(corrections or {})})
    if roles is None:
        roles = _recognise(document, model)
    plan = TEMPLATES[template](document, roles, source_facts(package))
    notices = (*document.notices, *source_notices(package), *plan.notices)
    outcome = apply_plan(package, plan)
    report = Report(
        template=template,
        created_styles=outcome.created_styles,
        changed_styles=outcome.changed_styles,
        paragraphs=tuple(paragraph_reports(document, roles, plan, outcome.rewritten)),
        removed_paragraphs=plan.removed,
        field_codes=plan.field_codes,
        notices=notices,
    )
    return Formatted(save(package), roles, report)


def _recognise(document: Document, model: str | Path | None) -> Mapping[int, Role]:
    from zhangfa.api.roles import recognise  # brings torch, which takes seconds to import

    return recognise(document, model).roles
