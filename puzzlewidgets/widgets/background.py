"""Two ways to run a job's steps in the background: in a thread, or in turns on the event loop.

A browser's Python has no threads, and Colab may miss what a thread sends to a widget. So there a
job takes turns with the page's messages. They get in between its steps, and also within a step
where the browser can switch stacks.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar

from puzzlewidgets.kernels.delays import Delays, off_the_clock, this_thread
from puzzlewidgets.kernels.webassembly import IN_BROWSER

TURN = 0.05  # seconds for which a job may keep the page's messages waiting
# Seconds between turns. After a shorter break, Chromium resumes the job ahead of the messages.
BREAK = 0.004


class InThread:
    def __init__(self, steps: Iterator[None]) -> None:
        self._thread = threading.Thread(target=list, args=(steps,), daemon=True)

    def start(self) -> None:
        self._thread.start()

    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def is_current(self) -> bool:
        """Whether the code that asks is part of this job."""
        return self._thread is threading.current_thread()

    def join(self, seconds: float) -> bool:
        """Let the job go on for a while. Returns False if waiting here cannot help it."""
        self._thread.join(seconds)
        return True

    def give_way(self) -> None:
        """Called often by the job. A thread need not do anything."""


class InTurns:
    _current: ClassVar["InTurns | None"] = None

    def __init__(self, steps: Iterator[None], loop: asyncio.AbstractEventLoop) -> None:
        self._steps = steps
        self._loop = loop
        self._alive = True
        self._in_step = False
        self._turn_ends = 0.0

    def start(self) -> None:
        self._loop.call_soon(self._take_turn)

    def is_alive(self) -> bool:
        return self._alive

    def is_current(self) -> bool:
        return InTurns._current is self

    def join(self, seconds: float) -> bool:
        if _can_pause():
            _pause(seconds)
        elif self._in_step:  # it is paused, and goes on only when this code has returned
            return False
        else:
            self._step()
        return True

    def give_way(self) -> None:
        if time.perf_counter() > self._turn_ends and self.is_current() and _can_pause():
            _pause(BREAK)
            self._turn_ends = time.perf_counter() + TURN

    def _take_turn(self) -> None:
        self._step()
        if self._alive:
            self._loop.call_later(BREAK, self._take_turn)

    def _step(self) -> None:
        outer = InTurns._current
        InTurns._current = self
        self._in_step = True
        self._turn_ends = time.perf_counter() + TURN
        try:
            next(self._steps)
        except StopIteration:
            self._alive = False
        finally:
            self._in_step = False
            InTurns._current = outer


Background = InThread | InTurns


def in_background(steps: Iterator[None]) -> Background:
    """The steps, ready to `start` in the way that suits this Python."""
    if IN_BROWSER or "google.colab" in sys.modules:
        with suppress(RuntimeError):  # there is no loop here, as in a thread of the user's own
            return InTurns(steps, asyncio.get_running_loop())
    return InThread(steps)


def _can_pause() -> bool:
    if not IN_BROWSER:
        return False
    from pyodide.ffi import can_run_sync

    return can_run_sync()


def _pause(seconds: float) -> None:
    """Let the event loop run. What it does meanwhile is no part of this job, or of its time."""
    from pyodide.ffi import run_sync

    job = InTurns._current
    delays = this_thread.delays
    tracer = sys.gettrace()  # which watches a student's function
    with off_the_clock():
        InTurns._current = None
        this_thread.delays = Delays()
        sys.settrace(None)
        try:
            # This may be inside the tracer, where Python would otherwise trace no other code.
            sys.call_tracing(run_sync, (asyncio.sleep(seconds),))
        finally:
            sys.settrace(tracer)
            InTurns._current = job
            this_thread.delays = delays
