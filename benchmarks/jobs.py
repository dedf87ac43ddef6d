"""The work that the speed benchmark times, each on one file."""

import json
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from lxml import etree

from zhangfa.api.formatting import format_document
from zhangfa.cli.roles import json_record
from zhangfa.word import read_document

Job = Callable[[Path], object]
BASELINE = "unzip + parse"


def load_jobs(model: str | None) -> dict[str, Job]:
    from zhangfa.api.roles import open_model, recognise  # torch would inflate a parent process's memory

    open_model(model)

    def roles(file: Path) -> bytes:
        document = read_document(file)
        record = json_record(file, document, recognise(document, model))
        return json.dumps(record, ensure_ascii=False).encode()

    return {
        BASELINE: _unzip_and_parse,
        "read": read_document,
        "roles": roles,
        "format": lambda file: format_document(file, model=model),
    }


def cpu_seconds(job: Job, file: Path) -> float:
    start = time.process_time()
    job(file)
    return time.process_time() - start


def _unzip_and_parse(file: Path) -> None:
    with zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            data = archive.read(name)
            if name.endswith((".xml", ".rels")) and data:
                etree.fromstring(data)
