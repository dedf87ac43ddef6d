"""The endings of Word files: those that are read, and the one under which Word opens what we wrote."""

import io
import zipfile

from zhangfa.word.package import CONTENT_TYPES

WORD_SUFFIXES = frozenset({".docx", ".docm", ".dotx", ".dotm", ".doc", ".wps", ".rtf"})
"""Flat OPC is read only when it is named: most .xml files in a folder are something else."""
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
