"""Where the files that ship beside the code are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_CHECKOUT = _PACKAGE.parent.parent


def bundled(folder: str) -> Path:
    """A top-level folder of the repository, which the build copies into the wheel."""
    # An editable install runs the checkout's code, so it must see the checkout's files too.
    installed = _PACKAGE / "bundled" / folder
    return installed if installed.is_dir() else _CHECKOUT / folder
