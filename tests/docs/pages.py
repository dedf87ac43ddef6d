"""The READMEs and every page under docs/: their blocks, commands, links and anchors."""

import re
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


@cache
def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def blocks(page):
    """Each block of code with its language, which an indented one lacks."""
    return [(token.info, token.content) for token in _tokens(page) if token.type in ("fence", "code_block")]


def commands(language, text):
    lines = text.replace("\\\n", " ").splitlines()
    if language == "console":
        return [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]
    return [line for line in lines if language == "sh" and line.strip() and not line.startswith("#")]


def _inline(page):
    return [child for token in _tokens(page) for child in token.children or ()]


def inline_code(page):
    return [child.content for child in _inline(page) if child.type == "code_inline"]


def links(page):
    return [child.attrs[key] for child in _inline(page) for key in ("href", "src") if key in child.attrs]


def anchors(page):
    """As GitHub makes them."""
    tokens = _tokens(page)
    headings = [tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open"]
    texts = ("".join(child.content for child in heading.children) for heading in headings)
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in texts}
