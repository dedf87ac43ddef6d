"""What formatting, annotating and styling in place all begin with."""

from collections.abc import Mapping
from pathlib import Path

from zhangfa.document import Document, Role
from zhangfa.messages import Refusal
from zhangfa.word import Package, open_package, read_package
from zhangfa.word.editing.annotation import overrule_comments


def open_to_edit(source: Path | bytes) -> Package:
    package = open_package(source)
    if package.signed:
        raise Refusal(
            "signed",
            "The document is digitally signed, and any edit would void the signature. "
            "Format a copy without it, then sign again.",
            "文档带有数字签名，任何改动都会使签名失效。请先在副本中删除签名，排版后再重新签名。",
        )
    return package


def read_overruled(package: Package, corrections: Mapping[int, Role]) -> Document:
    """The document, after each correction that contradicts a comment has been written into the package."""
    document = read_package(package)
    return read_package(package) if overrule_comments(package, document.roles, corrections) else document
