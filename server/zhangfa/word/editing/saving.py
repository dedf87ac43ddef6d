"""A package as a file of the kind that it came from."""

import io
import zipfile

from zhangfa.word.flat_opc import flatten
from zhangfa.word.package import Package

_COMPRESSED_ALREADY = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".wdp",
    ".docx",
    ".xlsx",
    ".pptx",
    ".zip",
    ".emz",
    ".wmz",
)
# Higher levels take several times as long as all the editing, for a tenth off the size.
_QUICK = 1


def save(package: Package) -> bytes:
    if package.flat:
        return flatten(package)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in package.parts().items():
            stored = name.lower().endswith(_COMPRESSED_ALREADY)
            # ZipInfo's fixed date makes equal documents equal files.
            archive.writestr(
                zipfile.ZipInfo(name), data, zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED, _QUICK
            )
    return buffer.getvalue()
