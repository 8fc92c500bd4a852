"""Run code that a student wrote, and get control back whatever it does.

The code runs in a thread of its own, under a trace function. That ends a loop which never ends,
and the caller walks away from a call that never returns, such as `get` on an empty queue.Queue.
A browser has no threads, so there the trace function watches the clock, and refuses such a call.
"""

import sys
import sysconfig
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from textwrap import shorten
from time import perf_counter
from types import FrameType
from typing import Any

from puzzlewidgets.core.limits import Budget, Stopped
from puzzlewidgets.kernels.webassembly import IN_BROWSER

PATIENCE = 5.0  # seconds for which the code may neither run a line nor make a call
_POLL = 0.05
_PACKAGE = Path(__file__).parent.parent
_STANDARD_LIBRARY = Path(threading.__file__).parent  # in a browser, not where sysconfig says
_INSTALLED = [Path(sysconfig.get_path(name)) for name in ("purelib", "platlib")]
_LIBRARIES = [_PACKAGE, _STANDARD_LIBRARY, *_INSTALLED]
_WAITS_FOREVER = (
    "Your code waits for something that never comes. Does it sleep, or ask an empty queue.Queue "
    "for more?"
)

Tracer = Callable[[FrameType, str, Any], Any]


class Endless(Stopped):
    """The code did more work than a right answer could need."""


class _Halt(BaseException):
    """Unwinds the code. Python stops tracing once a trace function raises, so tracing starts
    again when a bare `except:` has swallowed this."""

    def __del__(self) -> None:
        self.args[0]._attach(sys._getframe().f_back)


class StudentCode:
    """`on_call` sees each frame as it starts, and may return a trace function for that frame."""

    def __init__(
        self, budget: Budget, on_call: Callable[[FrameType], Tracer | None] | None = None
    ) -> None:
        self.budget = budget
        self.on_call = on_call
        self._thread: int | None = None
        self._stop: BaseException | None = None
        self.work = 0  # the student's lines, and all calls
        self._last = float("inf")
        self._next_poll = 0.0

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Return or raise what the function does, or raise Stopped."""
        returned, raised = [], []

        def work() -> None:
            self._thread = threading.get_ident()
            sys.settrace(self._call)
            try:
                returned.append(function(*arguments))
            except BaseException as error:  # exit() too
                raised.append(error)
            finally:
                self._thread = None
                sys.settrace(None)

        if IN_BROWSER:
            work()
        else:
            self._run_in_thread(work)
        if self._stop:
            raise self._stop
        if raised:
            raise raised[0]
        return returned[0]

    def allow(self, work: int) -> None:
        """Let the code run this many more lines and calls."""
        self._last = self.work + work

    def stop(self, why: BaseException) -> None:
        """End the code at its next line, and have `run` raise `why`."""
        if self._stop is None:
            self._stop = why
        self._look_closer()

    def _look_closer(self) -> None:
        # In Python 3.11, `while True: pass` begins no new line, so only its opcodes show.
        if frame := sys._current_frames().get(self._thread or 0):
            frame.f_trace_opcodes = True

    def _run_in_thread(self, work: Callable[[], None]) -> None:
        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        try:
            self._wait(thread)
        except BaseException as stop:  # an interrupt too
            self.stop(stop)
            thread.join(10 * _POLL)

    def _wait(self, thread: threading.Thread) -> None:
        work, since = -1, 0.0
        while True:
            thread.join(_POLL)
            if not thread.is_alive():
                return
            self.budget.spend()
            if work != self.work:
                work, since = self.work, perf_counter()
            elif perf_counter() - since > PATIENCE:
                raise Stopped(_WAITS_FOREVER)
            else:
                self._look_closer()

    def _call(self, frame: FrameType, _kind: str, _value: Any) -> Tracer | None:
        self.work += 1
        if IN_BROWSER and _waits_for_another_thread(frame):
            self.stop(Stopped(_WAITS_FOREVER))
            raise _Halt(self)
        if self.on_call:
            tracer = self.on_call(frame)
            if tracer:
                return tracer
        return self.line if is_students(frame) else None

    def line(self, frame: FrameType, kind: str, _value: Any) -> Tracer:
        """The trace function for a frame that may be stopped."""
        if kind in ("line", "opcode"):
            frame.f_trace_opcodes = kind == "opcode"  # lines serve again once they come
            self.work += 1
            if self.work > self._last:
                self.stop(Endless("Your code did not end, so it was stopped."))
            if IN_BROWSER and perf_counter() > self._next_poll:
                self._poll()
            if self._stop:
                raise _Halt(self)
        return self.line

    def _poll(self) -> None:
        try:
            self.budget.spend()
        except Stopped as stop:
            self.stop(stop)
        self._next_poll = perf_counter() + _POLL

    def _attach(self, frame: FrameType | None) -> None:
        if self._thread == threading.get_ident():
            sys.settrace(self._call)
            while frame:
                frame.f_trace = self.line if is_students(frame) else None
                frame = frame.f_back


def _waits_for_another_thread(frame: FrameType) -> bool:
    """Queues, events and semaphores all wait in this one method."""
    return frame.f_code is threading.Condition.wait.__code__ and frame.f_locals["timeout"] is None


def is_students(frame: FrameType) -> bool:
    return not _is_library(frame.f_globals.get("__file__"))


def is_ours(frame: FrameType) -> bool:
    return Path(frame.f_code.co_filename).is_relative_to(_PACKAGE)


@cache
def _is_library(file: str | None) -> bool:
    return any(Path(str(file)).is_relative_to(folder) for folder in _LIBRARIES)


def brief(value: Any) -> str:
    """What the code returned, cut between words if it is long."""
    return shorten(repr(value), 80, placeholder=" …")
