"""Drawing a document's discourse tree."""

from pathlib import Path
from typing import Literal

from zhangfa.analyses.discourse.document_tree import Discourse, build_discourse
from zhangfa.analyses.discourse.model import open_parser
from zhangfa.analyses.text.prose import Prose
from zhangfa.api.prose import read_prose
from zhangfa.messages import Refusal


def discourse_of(
    source: Path | Prose, *, method: Literal["auto", "published"] = "auto", model: Path | None = None
) -> Discourse:
    if method not in ("auto", "published"):
        raise Refusal("bad_method", "The method is auto or published.", "方法只能是 auto 或 published。")
    parser = open_parser(model)
    prose = source if isinstance(source, Prose) else read_prose(source)
    return build_discourse(prose, lambda runs: parser.parse(runs, method))
