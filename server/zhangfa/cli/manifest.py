"""`zhangfa manifest`: the add-in's manifest for a team's server."""

from pathlib import Path

import click

from zhangfa.cli.console import say
from zhangfa.files import Protected, write_atomically
from zhangfa.install.manifest import manifest_for, template


@click.command(
    help=say("Print the add-in's manifest for a server at URL.", "输出加载项清单，指向地址为 URL 的服务。")
)
@click.argument("url")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False),
    help=say("Write it to this file.", "写入此文件。"),
)
def command(url: str, output: Path | None) -> None:
    manifest = manifest_for(url)
    if output is None:
        click.echo(manifest, nl=False)
    else:
        Protected([template()]).check(output)
        write_atomically(output, manifest)
