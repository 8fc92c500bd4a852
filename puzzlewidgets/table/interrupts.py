"""A Stop (Ctrl+C) that ends long work on a table, and loses none of its finished rows."""

import math
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, Self

WINDING_DOWN = 5.0  # seconds; work that goes on for longer did not hear the Stop


class Stops:
    """Within this context, Stop (Ctrl+C) ends the `work()` block and is ignored outside it.

    So the rows that were finished become a table, however often an impatient hand presses it.
    """

    def __init__(self) -> None:
        self.stopped = False
        self._deaf_until = math.inf
        self._usual: Any = None

    def __enter__(self) -> Self:
        if callable(signal.getsignal(signal.SIGINT)):
            with suppress(ValueError):  # not the main thread, which alone gets signals
                self._usual = signal.signal(signal.SIGINT, self._hear)
        return self

    def __exit__(self, *_: object) -> None:
        if self._usual:
            signal.signal(signal.SIGINT, self._usual)

    @contextmanager
    def work(self) -> Iterator[None]:
        try:
            self._deaf_until = 0
            yield
        except KeyboardInterrupt:
            self.stopped = True
        finally:
            self._deaf_until = math.inf

    def _hear(self, *arguments: Any) -> None:
        if monotonic() >= self._deaf_until:
            self._deaf_until = monotonic() + WINDING_DOWN
            self._usual(*arguments)
