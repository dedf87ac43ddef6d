"""`zhangfa annotate`: writes a copy of each document with its roles as comments."""

from collections.abc import Sequence
from pathlib import Path

import click

from zhangfa.api.annotating import Mode, annotate_document
from zhangfa.api.pasted import as_word
from zhangfa.cli import console
from zhangfa.cli.console import say
from zhangfa.cli.destinations import Destinations, output_option
from zhangfa.cli.options import doubtful_option
from zhangfa.files import write_atomically
from zhangfa.word.container import read_source


@click.command(
    help=say(
        "Write a copy of each document with its roles as comments.", "生成副本，把各段落的角色写成批注。"
    )
)
@console.files_argument
@output_option("annotated")
@doubtful_option
@click.option(
    "--review", is_flag=True, help=say("Colour the paragraphs by role too.", "同时按角色给段落着色。")
)
@click.option(
    "--remove", is_flag=True, help=say("Take Zhangfa's comments out instead.", "改为删除章法添加的批注。")
)
@console.model_option
@console.json_option
def command(
    files: Sequence[Path],
    output: str | None,
    doubtful: bool,
    review: bool,
    remove: bool,
    model: str | None,
    as_json: bool,
) -> None:
    if review and remove:
        raise click.UsageError(
            say("Choose either --review or --remove.", "--review 和 --remove 只能选一个。")
        )
    mode: Mode = "remove" if remove else "review" if review else "comments"
    destinations = Destinations(files, output, "cleaned" if remove else "annotated", several=len(files) > 1)

    def work(file: Path) -> None:
        data = annotate_document(as_word(read_source(file), file.name), mode, model=model, doubtful=doubtful)
        target = destinations.choose(file, data)
        write_atomically(target, data)
        if as_json:
            console.show_json({"file": str(file), "output": str(target)})
        else:
            console.show(f"{file} → {target}")

    console.for_each_file(files, work, as_json=as_json)
