"""The ending under which Word will open a file that we wrote."""

import io
import zipfile

from zhangfa.word.package import CONTENT_TYPES

_BY_CONTENT_TYPE = {
    b"application/vnd.ms-word.document.macroEnabled.main+xml": ".docm",
    b"application/vnd.ms-word.template.macroEnabledTemplate.main+xml": ".dotm",
    b"application/vnd.openxmlformats-officedocument.wordprocessingml.template.main+xml": ".dotx",
}


def file_suffix(data: bytes) -> str:
    if not data.startswith(b"PK"):
        return ".xml"
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        types = archive.read(CONTENT_TYPES) if CONTENT_TYPES in archive.namelist() else b""
    return next((suffix for kind, suffix in _BY_CONTENT_TYPE.items() if kind in types), ".docx")
