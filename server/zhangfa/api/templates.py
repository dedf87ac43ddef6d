"""Choosing a template: a built-in one, a file, or a document to take the looks from."""

from collections.abc import Mapping
from pathlib import Path

from zhangfa.api.formatting import recognise_package
from zhangfa.document import Role
from zhangfa.messages import Language, Refusal
from zhangfa.templates import BUILT_IN, KEEP
from zhangfa.templates.files import built_in, built_in_text, read_template, write_template
from zhangfa.templates.schema import Template
from zhangfa.word import open_package


def open_template(choice: str | Path | bytes, model: str | Path | None = None) -> Template:
    """A text that is no built-in name is a path, so a server must pass only those names or bytes."""
    if isinstance(choice, bytes):
        return (
            template_from_sample(choice, model=model) if choice.startswith(b"PK") else read_template(choice)
        )
    if choice in BUILT_IN:
        return built_in(str(choice))
    path = Path(choice)
    try:
        data = path.read_bytes()
    except OSError as error:
        known = ", ".join((KEEP, *BUILT_IN))
        raise Refusal(
            "unknown_template",
            f"There is no template called {choice}. Give a file, or one of: {known}.",
            f"没有名为 {choice} 的模板。请指定文件，或从中选择：{known}。",
        ) from error
    try:
        return open_template(data, model)
    except Refusal as refusal:
        raise refusal.about(path) from None


def template_from_sample(
    source: Path | bytes,
    *,
    model: str | Path | None = None,
    roles: Mapping[int, Role] | None = None,
    corrections: Mapping[int, Role] | None = None,
) -> Template:
    """`roles` and `corrections` are as for `format_document`."""
    recognise_package(open_package(source), roles, corrections, model)
    return Template(name="sample")


def template_text(template: Template | str, language: Language) -> str:
    """The file that reads back to this template, or to the built-in one of this name."""
    return built_in_text(template) if isinstance(template, str) else write_template(template, language)
