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
    finally:
        gc.enable()
