"""The commands. Each is imported only when it runs, so that none pays for another's libraries."""

import importlib

import click

from zhangfa.cli.console import REFUSED, language, say, show
from zhangfa.messages import Refusal

_COMMANDS = (
    "format",
    "check",
    "template",
    "roles",
    "cluster",
    "classify",
    "summarize",
    "compare",
    "duplicates",
    "discourse",
    "annotate",
    "train",
    "evaluate",
    "model",
    "serve",
    "setup",
    "manifest",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"zhangfa.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            show(refusal.wording.say(language()), error=True)
            ctx.exit(REFUSED)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=say(
        "Recognise every paragraph's role in a Word document, and write the roles back as styles.",
        "识别 Word 文档中每个段落的角色，并把角色写回为样式。",
    ),
)
@click.version_option(package_name="zhangfa")
def main() -> None:
    pass
