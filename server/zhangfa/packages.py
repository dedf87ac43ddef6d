"""Telling a missing or broken package from a fault of Zhangfa's. It needs only the standard library."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from zhangfa.messages import Refusal


def cause_of(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error).strip():.160}".partition("\n")[0]


def broken_package(error: Exception) -> Refusal | None:
    """A broken package raises anything as it is imported: on Windows, a missing DLL gives `OSError`."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    if not (
        type(error) in (ImportError, ModuleNotFoundError, SyntaxError)
        or (isinstance(error, AttributeError) and isinstance(error.obj, ModuleType))
        or any(frame.f_code.co_name == "<module>" for frame in frames)
    ):
        return None
    return Refusal(
        "broken_package",
        f"A package that Zhangfa needs is missing or broken ({cause_of(error)}). "
        "Run `zhangfa doctor` to see how to mend it.",
        f"章法所需的软件包缺失或已损坏（{cause_of(error)}）。请运行 zhangfa doctor 查看修复方法。",
    )


@contextmanager
def refusing_broken_packages() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if refusal := broken_package(error):
            raise refusal from error
        raise
