"""A text file's bytes as text."""

import sys

from zhangfa.messages import Refusal

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5")


def decode_text(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, no_match_encoding="gb18030", max_bytes=sys.maxsize
    )
    try:
        return data.decode(found["encoding"] or "none")
    except (LookupError, UnicodeDecodeError) as error:
        raise Refusal(
            "not_text",
            "The file is not text in UTF-8, UTF-16, GBK or Big5, or it was cut short.",
            "文件不是 UTF-8、UTF-16、GBK 或 Big5 编码的文本，或者已被截断。",
        ) from error
