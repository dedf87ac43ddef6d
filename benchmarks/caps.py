"""Caps on this process's time and memory. They need Linux."""

import resource
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import psutil


class OutOfTime(BaseException):
    """No `except Exception` catches it."""


def cap_memory(megabytes: int) -> None:
    """On top of the address space that is taken now."""
    most = psutil.Process().memory_info().vms + megabytes * 2**20
    resource.setrlimit(resource.RLIMIT_AS, (most, most))


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


@contextmanager
def time_cap(cpu_seconds: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise OutOfTime(f"over {cpu_seconds} seconds")

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
