"""Choosing a template: a built-in one, a file, or a document to take the looks from."""

from pathlib import Path

from zhangfa.messages import Refusal
from zhangfa.templates import BUILT_IN, KEEP
from zhangfa.templates.files import built_in, read_template
from zhangfa.templates.schema import Template


def open_template(choice: str | Path | bytes, model: str | Path | None = None) -> Template:
    """A text that is no built-in name is a path, so a server must pass only those names or bytes."""
    if isinstance(choice, bytes):
        return read_template(choice)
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
