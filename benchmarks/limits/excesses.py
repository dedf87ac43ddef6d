"""Input that is past one limit. All but the largest file are small on disk."""

import io
import zipfile
from collections.abc import Callable

from tests.docx_builder import docx, p, table, unzipped
from zhangfa.word import limits


def _with_zeros(megabytes: int) -> bytes:
    buffer = io.BytesIO(docx(p("甲")))
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as archive, archive.open("zeros", "w") as part:
        for _ in range(megabytes):
            part.write(bytes(limits.MEGABYTE))
    return buffer.getvalue()


def _tables_within_tables(depth: int) -> bytes:
    inner = p("甲")
    for _ in range(depth):
        inner = table([inner]) + p()
    return docx(inner)


def _flat(body: str) -> bytes:
    main = unzipped(docx(body))["word/document.xml"].partition(b"?>")[2]
    opening = b'<package xmlns="http://schemas.microsoft.com/office/2006/xmlPackage"><part><xmlData>'
    return opening + main + b"</xmlData></part></package>"


_HALF = p("甲") * (limits.MAX_PARAGRAPHS // 2 + 1)
EXCESSES: dict[str, Callable[[], bytes]] = {
    "file size": lambda: b"PK".ljust(limits.MAX_FILE_MEGABYTES * limits.MEGABYTE + 1),
    "unpacked size": lambda: _with_zeros(250),
    "XML size": lambda: docx(" " * limits.MAX_XML_MEGABYTES * limits.MEGABYTE),
    "tags": lambda: docx("<a/>" * limits.MAX_MARKUP),
    "tags in Flat OPC": lambda: _flat("<a/>" * limits.MAX_MARKUP),
    "runs": lambda: docx(p("<w:r><w:t>a</w:t></w:r>" * (limits.MAX_MARKUP // 4))),
    "parts": lambda: docx(parts={f"part{n}": b"" for n in range(limits.MAX_PARTS)}),
    "nested elements": lambda: docx("<a>" * 100_000 + "</a>" * 100_000),
    "nested tables": lambda: _tables_within_tables(90),
    "paragraphs": lambda: docx("<w:p/>" * (limits.MAX_MARKUP - 1000)),
    "paragraphs in two parts": lambda: docx(_HALF, headers=[_HALF]),
    "characters": lambda: docx(p("甲" * 1000) * (limits.MAX_CHARACTERS // 1000 + 1)),
}
