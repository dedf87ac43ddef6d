"""The only Python that knows OOXML."""

from zhangfa.word.container import open_package
from zhangfa.word.package import Package
from zhangfa.word.reader import read_document, read_package

__all__ = ["Package", "open_package", "read_document", "read_package"]
