"""The seconds that a thread loses to compiling. A time limit does not count them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter


@dataclass
class Delays:
    waiting: float = 0.0  # for code to be compiled or loaded, or for tables that are built once
    uncompiled: float = 0.0  # in kernels that ran as plain Python while the compiler worked


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.delays = Delays()


this_thread = _ThisThread()


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Count the time inside as waiting."""
    delays = this_thread.delays
    before = delays.waiting  # so that a wait within this one does not count twice
    started = perf_counter()
    try:
        yield
    finally:
        delays.waiting = before + perf_counter() - started
