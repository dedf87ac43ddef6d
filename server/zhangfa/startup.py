"""Starting a process of our own quickly. A library call leaves its host's garbage collector alone."""

import gc
import importlib
from functools import cache


@cache
def import_lasting(module: str) -> None:
    """Its objects never die, yet the collector would go through them while they load, later, and at exit."""
    gc.disable()
    try:
        importlib.import_module(module)
        gc.freeze()
        # Full collections find next to nothing in a long document, and take a tenth of its time.
        gc.set_threshold(*gc.get_threshold()[:2], 100)
    finally:
        gc.enable()


def import_torch() -> None:
    import_lasting("torch")
    use_one_torch_thread()


def use_one_torch_thread() -> None:
    """The analyses' matrices are so small that threads only wait for each other."""
    import torch

    torch.set_num_threads(1)
