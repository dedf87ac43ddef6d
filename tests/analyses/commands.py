"""Data sets on disk, and the commands that train and score on them."""

import json

from click.testing import CliRunner

from zhangfa.cli import main


def write(folder, **splits):
    folder.mkdir(exist_ok=True)
    for split, lines in splits.items():
        (folder / f"{split}.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return folder


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), env={"ZHANGFA_LANG": "en"})
    assert result.exit_code == status, result.output
    return result
