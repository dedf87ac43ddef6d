"""Running out of memory, which each library reports in its own way. It needs only the standard library."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from zhangfa.messages import Refusal

OUT_OF_MEMORY = "out_of_memory"
# torch raises a RuntimeError for each of these.
_ON_GPU = ("CUDA out of memory", "CUDA error: out of memory", "_STATUS_ALLOC_FAILED")
_ON_CPU = ("DefaultCPUAllocator", "std::bad_alloc")
_IN_ONEDNN = "could not create a primitive"


def lack_of_memory(error: BaseException | None) -> Refusal | None:
    """Also where another error was raised from it, and would blame the file or the model."""
    if error is None:
        return None
    said = str(error) if isinstance(error, RuntimeError) else ""
    if any(words in said for words in _ON_GPU):
        return Refusal(
            OUT_OF_MEMORY,
            "The GPU ran out of memory. Close other programs that use it, or add --device cpu.",
            "显存不足。请关闭其他占用 GPU 的程序，或加上 --device cpu。",
        )
    if (
        isinstance(error, MemoryError)
        or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
        or any(words in said for words in _ON_CPU)
        or said == _IN_ONEDNN
    ):
        return Refusal(
            OUT_OF_MEMORY,
            "The machine ran out of memory. Close other programs, or try fewer or smaller documents.",
            "内存不足。请关闭其他程序，或减少文档的数量或篇幅后重试。",
        )
    return lack_of_memory(error.__cause__)


@contextmanager
def refusing_without_memory() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if refusal := lack_of_memory(error):
            raise refusal from None
        raise
