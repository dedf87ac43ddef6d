"""The benchmarks that cap or pin their own process. Their verdicts on time are not tested."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Each command, and what its output holds when it has got to its end.
UNDER_CAPS = {
    "archive examples --count 20": r"20 documents.*Two cores are \d",
    "limits past": r"^(?!.* done ).*file size +too_large.*characters",
    "limits growth --paragraphs 30 --repeats 1": r"roles +done.*check +done.*times the memory",
    "limits within lists --share 0.002": r"lists .* times its memory",
    "mutation examples --count 10": r"\d+  done.*of 10 mutants",
    "mutation.api --examples 1": r"\n0 of \d+ requests failed",
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")
@pytest.mark.parametrize("command", UNDER_CAPS)
def test_a_benchmark_gives_its_figures(command):
    if command.startswith("archive") and len(os.sched_getaffinity(0)) < 2:
        pytest.skip("it compares one core with two")
    arguments = f"-m benchmarks.{command}".split()
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert re.search(UNDER_CAPS[command], done.stdout, re.DOTALL), done.stdout + done.stderr
    assert "Traceback" not in done.stderr and "Error:" not in done.stderr
