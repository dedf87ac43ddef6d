"""What other systems' shells do to a command's arguments, and those of Windows do not."""

import glob
import os
from collections.abc import Iterable


def expand(arguments: Iterable[str]) -> list[str]:
    """Click's own way would read `报告[1].docx` as a pattern for `报告1.docx`, and `$` as a variable."""
    return [name for argument in arguments for name in _matches(_from_home(argument))]


def _from_home(argument: str) -> str:
    return os.path.expanduser(argument) if argument.startswith(("~/", "~\\")) else argument  # noqa: PTH111


def _matches(argument: str) -> list[str]:
    if "*" not in argument and "?" not in argument:
        return [argument]
    found = glob.glob(argument.replace("[", "[[]"), recursive=True)  # noqa: PTH207
    # Word keeps a hidden `~$` file beside each open document.
    return sorted(name for name in found if not os.path.basename(name).startswith("~$")) or [argument]  # noqa: PTH119
