"""Where the files that ship beside the code are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_CHECKOUT = _PACKAGE.parent.parent


def bundled(name: str) -> Path:
    """A top-level file or folder of the repository, which the build copies into the wheel."""
    # An editable install runs the checkout's code, so it must see the checkout's files too.
    installed = _PACKAGE / "bundled" / name
    return installed if installed.exists() else _CHECKOUT / name
