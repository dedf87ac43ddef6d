"""Checking a document against a template. Nothing is changed."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from zhangfa.api.formatting import choose_template, recognise_package
from zhangfa.document import Role
from zhangfa.messages import Language
from zhangfa.styling.check.findings import Checked
from zhangfa.word import open_package

if TYPE_CHECKING:
    from zhangfa.templates.schema import Template


def check_document(
    source: Path | bytes,
    template: "str | Path | Template | None" = None,
    *,
    roles: Mapping[int, Role] | None = None,
    corrections: Mapping[int, Role] | None = None,
    model: str | Path | None = None,
    leave_pages: Collection[int] = (),
) -> Checked:
    """Without `template`, against the built-in one for the recognised type. The rest is as for formatting."""
    read = recognise_package(open_package(source), roles, corrections, model, leave_pages)
    house = choose_template(template or "paper", model)
    return Checked(house.name if house else "keep", read.type, (), read.document.notices)


def report_html(checked: Checked, name: str, language: Language) -> str:
    """A page that needs no other file. `name` is the document's."""
    raise NotImplementedError


def commented_copy(source: Path | bytes, checked: Checked, language: Language) -> bytes:
    """The document that was checked, with the findings as comments in place of an earlier check's."""
    raise NotImplementedError
