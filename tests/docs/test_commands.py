"""Every command and every block of Python that a page shows, from top to bottom in one scratch folder."""

import os
import shutil
import socket
import sys
import sysconfig
from contextlib import ExitStack

import click
import pytest

from tests.docs.cast import lay_out
from tests.docs.pages import PAGES, ROOT, blocks, commands
from tests.docs.servers import LOOPBACK
from tests.docs.shell import Shell
from tests.short_training import shorten_training

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the pages show a POSIX shell and gunicorn")
WITH_CODE = [page for page in PAGES if {"sh", "console", "python"} & {kind for kind, _ in blocks(page)}]


@pytest.fixture(scope="module")
def cast(tmp_path_factory):
    return lay_out(tmp_path_factory.mktemp("cast"))


@pytest.fixture
def shell(cast, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(cast, tmp_path / "work"))
    for name in [name for name in os.environ if name.startswith("ZHANGFA_") or "proxy" in name.lower()]:
        monkeypatch.delenv(name)
    for name in ("HOME", "ZHANGFA_DATA", "DASK_TEMPORARY_DIRECTORY"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    shorten_training(
        monkeypatch, steps=20, rehearsed=6, learning_rate=1e-3
    )  # enough for a model to go into use
    _forbid_downloads(monkeypatch)
    with ExitStack() as stack:
        yield Shell(stack, monkeypatch)


def _forbid_downloads(monkeypatch):
    look_up = socket.getaddrinfo

    def loopback_only(host, *arguments, **options):
        if host != LOOPBACK:
            pytest.fail(f"It would connect to {host}")
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


@pytest.mark.parametrize("page", WITH_CODE, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_what_a_page_shows_works(page, shell, monkeypatch):
    monkeypatch.setenv("ZHANGFA_LANG", "zh" if page.name.endswith(".zh.md") else "en")
    names = {}
    for language, text in blocks(page):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
        for line in commands(language, text):
            shell.run(line)


@pytest.mark.parametrize(
    "line",
    [
        "zhangfa roles missing.docx",
        "zhangfa roles draft.docx  # exits with 1",
        "zhangfa format FILE... [--json]",
        "python -m benchmarks.sweep FOLDER --no-such-option",
        "python -m benchmarks.summarize scores",
        'pip install ".[nothing]"',
        "some-other-program",
    ],
)
def test_a_wrong_command_is_caught(shell, line):
    with pytest.raises((AssertionError, click.UsageError, pytest.fail.Exception)):
        shell.run(line)
