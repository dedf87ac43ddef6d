"""Older formats (.doc, .wps, .rtf), converted by LibreOffice on this machine."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from zhangfa.messages import Refusal

_TIMEOUT_SECONDS = 300
# The installers for Windows and macOS do not put LibreOffice on PATH.
_USUAL_FOLDERS = (r"C:\Program Files\LibreOffice\program", "/Applications/LibreOffice.app/Contents/MacOS")

# A converted document must not run its macros or fetch what it links to. The dead proxy stops
# the linked pictures that the link settings let through.
_SETTINGS = {
    "Office.Common/Security/Scripting": {
        "DisableMacrosExecution": "true",
        "BlockUntrustedRefererLinks": "true",
    },
    "Office.Writer/Content/Update": {"Link": "2"},
    "Inet/Settings": {
        "ooInetProxyType": "2",
        "ooInetHTTPProxyName": "127.0.0.1",
        "ooInetHTTPProxyPort": "9",
        "ooInetHTTPSProxyName": "127.0.0.1",
        "ooInetHTTPSProxyPort": "9",
    },
}


def find_libreoffice() -> str | None:
    return shutil.which("soffice", path=os.pathsep.join([*os.get_exec_path(), *_USUAL_FOLDERS]))


def convert_to_docx(data: bytes, suffix: str) -> bytes:
    program = find_libreoffice()
    if program is None:
        raise Refusal(
            "needs_libreoffice",
            "This is an older format (.doc, .wps or .rtf). Save it as .docx, or install LibreOffice.",
            "这是旧格式（.doc、.wps 或 .rtf）。请另存为 .docx，或安装 LibreOffice。",
        )
    with tempfile.TemporaryDirectory(prefix="zhangfa-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        source = folder / f"document{suffix}"
        source.write_bytes(data)
        # A profile of its own also keeps the job away from a LibreOffice window that is open.
        profile = _write_profile(folder / "profile")
        command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", "docx"]
        try:
            subprocess.run(
                [*command, "--outdir", folder, source],
                capture_output=True,
                timeout=_TIMEOUT_SECONDS,
                check=True,
            )
            return source.with_suffix(".docx").read_bytes()
        except (OSError, subprocess.SubprocessError) as error:
            raise Refusal(
                "conversion_failed",
                "LibreOffice could not convert this file; it may be damaged or encrypted. "
                "Open it in Word or WPS and save it as .docx.",
                "LibreOffice 无法转换此文件，它可能已损坏或已加密。请用 Word 或 WPS 打开后另存为 .docx。",
            ) from error


def _write_profile(profile: Path) -> Path:
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, values in _SETTINGS.items()
        for name, value in values.items()
    )
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>', "utf-8"
    )
    return profile
