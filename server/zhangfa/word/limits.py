"""How large a document may be. Each limit is far above a thesis with all its pictures."""

from zhangfa.messages import Refusal

MEGABYTE = 2**20
MAX_FILE_MEGABYTES = 500
MAX_UNPACKED_MEGABYTES = 1000
MAX_XML_MEGABYTES = 200
MAX_PARTS = 20_000
MAX_PARAGRAPHS = 200_000


def refuse_over(limit: int, found: float, en: str, zh: str) -> None:
    if found > limit:
        raise Refusal(
            "too_large",
            f"The document is over the limit of {limit:,} {en}. Split it into smaller files.",
            f"文档超过上限：{limit:,} {zh}。请拆分成较小的文件。",
        )
