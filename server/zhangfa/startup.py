"""Starting a process of our own quickly. A library call leaves its host's garbage collector alone."""

import gc
import importlib
from functools import cache


@cache
def import_torch() -> None:
    """Its objects never die, yet the collector would go through them while they load, later, and at exit."""
    gc.disable()
    try:
        importlib.import_module("torch")
        gc.freeze()
        # Full collections find next to nothing in a long document, and take a tenth of its time.
        gc.set_threshold(*gc.get_threshold()[:2], 100)
    finally:
        gc.enable()
