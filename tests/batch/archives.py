"""A small archive, and the commands run on it."""

from pathlib import Path

from click.testing import CliRunner

from tests.docx_builder import comment, comment_end, comment_start, docx, p, r, section
from tests.styling.keeping import NORMAL
from zhangfa.cli import main


def letter(number, role="body"):
    lines = (
        p("关于开展检查的通知")
        + p("一、总则")
        + p(comment_start(0) + r(f"第{number}号文件的正文。") + comment_end(0))
    )
    return docx(lines + section(), styles=NORMAL, comments=comment(0, role))


def fill(folder, count, role="body"):
    """Every other document is in a subfolder."""
    Path(folder, "sub").mkdir(parents=True)
    for number in range(count):
        Path(folder, "sub" * (number % 2), f"{number:02}.docx").write_bytes(letter(number, role))


def run(*arguments, language="en"):
    return CliRunner().invoke(main, list(arguments), env={"ZHANGFA_LANG": language}, catch_exceptions=False)


def tree(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in Path(folder).rglob("*")
        if file.is_file()
    }
