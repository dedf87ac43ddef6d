import sys

import click
import pytest
from click.testing import CliRunner

from benchmarks.speed import main
from benchmarks.theses import thesis
from benchmarks.timed import Process


def test_a_file_that_one_job_fails_on_counts_for_none(tmp_path):
    (tmp_path / "broken.docx").write_bytes(b"PK")
    (tmp_path / "论文.docx").write_bytes(thesis(30))
    result = CliRunner().invoke(main, [str(tmp_path)], catch_exceptions=False)
    assert "Left out for every job: broken.docx" in result.output
    assert "Warm, 1 files" in result.output
    assert [line.split()[0] for line in result.output.splitlines()[-4:]] == [
        "unzip",
        "read",
        "roles",
        "format",
    ]


def test_a_process_that_fails_gives_its_reason_and_no_time():
    with pytest.raises(click.ClickException, match="No module named 'absent'"):
        Process([sys.executable, "-c", "import absent"]).finish()
