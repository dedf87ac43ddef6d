"""What the pages point to, name and show as data."""

import json
import re
from urllib.parse import unquote, urlsplit

import click
from lxml import etree

from tests.docs.pages import PAGES, ROOT, anchors, blocks, every_page, inline_code, links
from tests.docs.shell import command_of
from zhangfa.api.templates import open_template
from zhangfa.cli import main


def read_json(text):
    """One value or several, as in JSON Lines."""
    while text := text.strip():
        text = text[json.JSONDecoder().raw_decode(text)[1] :]


READERS = {
    "json": read_json,
    "yaml": lambda text: open_template(text.encode()),
    "xml": lambda text: etree.XMLSchema(file=ROOT / "xslt/corpus.xsd").assertValid(etree.fromstring(text)),
}


@every_page
def test_a_block_is_run_or_read_unless_it_is_plain_text(page):
    for language, text in blocks(page):
        assert language in ("sh", "console", "python", "text", *READERS), text
        READERS.get(language, str)(text)


@every_page
def test_links_lead_somewhere(page):
    def is_broken(link):
        target = page.parent / unquote(link.path) if link.path else page
        return not target.exists() or (link.fragment and unquote(link.fragment) not in anchors(target))

    assert [link.geturl() for link in map(urlsplit, links(page)) if not link.scheme and is_broken(link)] == []


@every_page
def test_a_command_named_in_a_sentence_exists_with_its_options(page):
    for code in inline_code(page):
        match code.split():
            case ["zhangfa", *words]:
                command = main
            case ["python", "-m", module, *words]:
                command = command_of(module)
            case _:
                continue
        while isinstance(command, click.Group) and words and words[0].islower() and words[0][0] != "-":
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, code
        known = {
            name
            for each in command.get_params(click.Context(command))
            for name in each.opts + each.secondary_opts
        }
        assert {word for word in words if word.startswith("-")} <= known, code


def test_both_readmes_list_every_page():
    for readme in ROOT.glob("README*.md"):
        listed = {ROOT / link for link in links(readme)}
        assert [page.name for page in PAGES if page.parent != ROOT and page not in listed] == [], readme.name


def test_the_pages_that_code_names_exist():
    sources = [
        *ROOT.glob("addin/**/*.js"),
        *(f for top in ("server", "benchmarks", "recipes", "tests") for f in (ROOT / top).rglob("*.py")),
    ]
    named = {name for file in sources for name in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named and [name for name in named if not (ROOT / name).exists()] == []
