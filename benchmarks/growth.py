"""Time and peak memory on built documents of growing length."""

import multiprocessing
import resource
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from benchmarks.jobs import cpu_seconds, load_job
from benchmarks.timed import RSS_PER_MEGABYTE
from tests.docx_builder import docx, field, p, picture, r, section, style, table

SIZES = (6_250, 12_500, 25_000, 50_000)
_WARM_UP_SIZE = 200


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak, above that of the process with its model loaded."""


def cost_of(job: str, paragraphs: int, model: str | None) -> Cost:
    """In a process of its own, because a process's peak memory never falls."""
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.docx"), Path(folder, "large.docx")
        small.write_bytes(thesis(_WARM_UP_SIZE))
        large.write_bytes(thesis(paragraphs))
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            return pool.apply(_measure, (job, small, large, model))


def _measure(name: str, small: Path, large: Path, model: str | None) -> Cost:
    job = load_job(name, model)
    job(small)
    loaded = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    seconds = cpu_seconds(job, large)
    return Cost(seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - loaded) / RSS_PER_MEGABYTE)


def thesis(paragraphs: int) -> bytes:
    """Hand-formatted chapters of sections, each with text, a list, a figure and a table."""
    blocks, total = [], 0
    for block in _blocks():
        total += block.count("<w:p>")
        if total > paragraphs:
            break
        blocks.append(block)
    return docx("".join(blocks) + section(), styles=style("a", "Normal", default=True))


def _blocks() -> Iterator[str]:
    centred, indented = '<w:jc w:val="center"/>', '<w:ind w:firstLineChars="200"/>'
    plain = '<w:rFonts w:eastAsia="宋体"/><w:sz w:val="24"/>'
    bold = '<w:rFonts w:eastAsia="黑体"/><w:b/><w:sz w:val="{}"/>'.format
    for chapter in count(1):
        yield p(f"第{chapter}章 实验与分析", ppr=centred, rpr=bold(32))
        for part in range(1, 10):
            yield p(f"{chapter}.{part} 实验设置", rpr=bold(28))
            for trial in range(10):
                opening = f"第{chapter * 100 + part * 10 + trial}组实验在相同条件下重复进行，"
                closing = "并记录每次的结果，以便比较不同方法之间的差别。" * 3
                yield p(opening, r("取平均值", bold(24)), closing, ppr=indented, rpr=plain)
            for item in range(1, 4):
                yield p(f"（{item}）检查仪器并记录读数；", ppr=indented, rpr=plain)
            yield p(picture(), ppr=centred)
            yield p("图", field("SEQ 图", str(part)), " 实验装置", ppr=centred, rpr=plain)
            yield p(f"表{chapter}-{part} 实验结果", ppr=centred, rpr=plain)
            yield table(["方法", "误差"], ["甲", "0.12"], ["乙", "0.08"])
            yield p()
