"""The official page as LibreOffice lays it out."""

import os
import re
import shutil
import subprocess

import pytest

from tests.docx_builder import p
from tests.styling.house.housing import house


@pytest.mark.skipif(not (shutil.which("pdftotext") or os.environ.get("CI")), reason="needs poppler")
def test_a_full_official_page_has_22_lines_of_28_characters(tmp_path, libreoffice):
    (tmp_path / "page.docx").write_bytes(house("official", [("body", p("档案" * 700))]).data)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = [libreoffice, profile, "--headless", "--convert-to", "pdf", "page.docx"]
    subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    read = ["pdftotext", "-layout", "-f", "2", "-l", "2", "page.pdf", "-"]
    page = subprocess.run(read, cwd=tmp_path, check=True, capture_output=True, encoding="utf-8").stdout
    lines = [len(found) for line in page.splitlines() if (found := re.findall("[档案]", line))]
    assert lines == [28] * 22
    assert "".join(page.split()).endswith("—2—")
