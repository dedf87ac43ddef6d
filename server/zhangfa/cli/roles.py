"""`zhangfa roles`: what each paragraph is."""

from collections.abc import Sequence
from pathlib import Path

import click

from zhangfa.cli import console
from zhangfa.cli.console import language, say
from zhangfa.corpus.xml import Element, document_element, write_corpus
from zhangfa.document import DOCUMENT_TYPES, Document, Recognition, Role
from zhangfa.word import read_document

_EXCERPT = 40


@click.command("roles", help=say("Print the role of every paragraph.", "列出每个段落的角色。"))
@console.files_argument
@console.json_option
@click.option("--xml", "as_xml", is_flag=True, help=say("Print corpus XML.", "输出语料 XML。"))
@console.model_option
def command(files: Sequence[Path], as_json: bool, as_xml: bool, model: str | None) -> None:
    if as_json and as_xml:
        raise click.UsageError(say("Choose either --json or --xml.", "--json 和 --xml 只能选一个。"))
    from zhangfa.api.roles import open_model, recognise  # brings torch, which takes seconds to import

    open_model(model)
    elements: list[Element] = []

    def work(file: Path) -> None:
        document = read_document(file)
        recognition = recognise(document, model)
        if as_json:
            console.show_json(json_record(file, document, recognition))
            return
        for notice in document.notices:
            console.show(f"{file}: {notice.wording.say(language())}", error=True)
        if as_xml:
            elements.append(document_element(document, recognition, console.printable(file.name)))
        else:
            _show(file, document, recognition)

    try:
        console.for_each_file(files, work, as_json=as_json)
    finally:
        if as_xml:
            click.echo(write_corpus(elements), nl=False)


def json_record(file: Path, document: Document, recognition: Recognition) -> dict[str, object]:
    roles, confidences = recognition.roles, recognition.confidences
    return {
        "file": str(file),
        "type": recognition.type,
        "paragraphs": [
            {
                "index": paragraph.index,
                "role": roles[paragraph.index],
                "confidence": round(confidences[paragraph.index], 3),
                "text": paragraph.text,
                "number": paragraph.number,
            }
            for paragraph in document.paragraphs
        ],
        "other_parts": [
            {"part": story.name, "role": story.role, "text": paragraph.text}
            for story in document.stories
            for paragraph in story.paragraphs
            if paragraph.has_content
        ],
        "notices": [{"code": n.code, "message": n.wording.say(language())} for n in document.notices],
    }


def _show(file: Path, document: Document, recognition: Recognition) -> None:
    kind = DOCUMENT_TYPES.get(recognition.type)
    console.show(f"{file}: {kind.say(language()) if kind else recognition.type}")
    for paragraph in document.paragraphs:
        role = recognition.roles[paragraph.index]
        if role is not Role.EMPTY:
            text = " ".join(f"{paragraph.number} {paragraph.text}".split())
            excerpt = text if len(text) <= _EXCERPT else text[: _EXCERPT - 1] + "…"
            name = say(role.value.ljust(15), role.label.zh.ljust(7, "　"))
            console.show(
                f"{paragraph.index:6}  {name}  {recognition.confidences[paragraph.index]:.2f}  {excerpt}"
            )
