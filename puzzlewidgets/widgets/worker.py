"""Run a widget's searches off the kernel's thread, so that the page never freezes."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from time import perf_counter
from typing import Any

import ipywidgets

from puzzlewidgets.core import Game, Limits, NotFound, Stopped
from puzzlewidgets.core.words import duration, plural
from puzzlewidgets.widgets.status import StatusLine

QUIET = 0.15  # seconds between progress reports; a quicker job shows none
COMPILING = "Compiling the solver. This takes a few seconds, the first time only."

Show = Callable[[], Any]
Job = Callable[[Limits], Iterator[Show]]  # does the slow part, and yields changes to the screen

_WARM: set[str] = set()
_WARMING = threading.Lock()  # numba cannot be imported by two threads at once


@dataclass(eq=False)
class _Task:
    status: StatusLine
    stale: ipywidgets.DOMWidget | None
    cancel: threading.Event = field(default_factory=threading.Event)
    dropped: bool = False

    def undim(self) -> None:
        if self.stale is not None:
            self.stale.remove_class("pw-stale")
        self.stale = None


class Worker:
    """A new job cancels the one before it in its lane, and only the newest reaches the screen.

    The parts of a widget share one Worker, and each has a lane: by default, its status line.
    Errors go to that line, since an exception in a callback shows nowhere in a notebook.
    """

    def __init__(self, game: Game | None, status: StatusLine, time_limit: float | None) -> None:
        """`game` is the one whose kernels the jobs need, if any."""
        self.game, self.status, self.time_limit = game, status, time_limit
        self.lock = threading.RLock()  # held while the screen changes
        self._newest: dict[Hashable, _Task] = {}
        self._threads: dict[_Task, threading.Thread] = {}
        self.listen(status)

    def listen(self, status: StatusLine) -> None:
        """Answer the buttons of a status line."""

        def hear(_widget: Any, message: dict[str, Any], _buffers: Any) -> None:
            with self.guard(status):
                if offer := status.offers.get(message.get("label", "")):
                    offer()
                elif message.get("action") == "cancel" and status in self._newest:
                    self._newest[status].cancel.set()

        status.on_msg(hear)

    @contextmanager
    def guard(self, status: StatusLine) -> Iterator[None]:
        """Change the screen in answer to the browser, with any error shown in `status`."""
        with self.lock:
            try:
                yield
            except Exception as error:
                _report(status, error)

    def submit(
        self,
        job: Job,
        failed: Show | None = None,
        *,
        status: StatusLine | None = None,
        lane: Hashable = None,
        stale: ipywidgets.DOMWidget | None = None,
    ) -> None:
        """`failed` is shown if the job raises. `stale` is dimmed until it has something to show."""
        task = _Task(status or self.status, stale)
        thread = threading.Thread(target=self._run, args=(job, failed, task), daemon=True)
        with self.lock:
            self.drop(lane or task.status)
            self._newest[lane or task.status] = task
            self._threads = {t: old for t, old in self._threads.items() if old.is_alive()}
            if stale is not None:
                stale.add_class("pw-stale")
            if self.game and self.game.name not in _WARM:
                task.status.show("busy", COMPILING)
            thread.start()
            self._threads = self._threads | {task: thread}

    def drop(self, lane: Hashable = None) -> None:
        """Stop a lane's job, and show nothing more of it."""
        with self.lock:
            if task := self._newest.pop(lane or self.status, None):
                task.dropped = True
                task.cancel.set()
                task.undim()

    def wait(self, seconds: float = float("inf")) -> None:
        """Return once the newest jobs are on screen. The interrupt button cancels them."""
        # An observer may read a result while the screen changes. No job can end until it is done.
        inside = self.lock._is_owned()  # type: ignore[attr-defined]
        with self.lock:
            if inside or threading.current_thread() in self._threads.values():
                return
        deadline = perf_counter() + seconds
        try:
            while (running := self._running()) and perf_counter() < deadline:
                running[0].join(0.02)
        except KeyboardInterrupt:
            for task in self._threads:
                task.cancel.set()
            raise

    def close(self) -> None:
        for lane in list(self._newest):
            self.drop(lane)
        for thread in self._threads.values():
            if thread is not threading.current_thread():
                thread.join(0.5)

    def _running(self) -> list[threading.Thread]:
        with self.lock:
            return [t for task, t in self._threads.items() if t.is_alive() and not task.dropped]

    def _run(self, job: Job, failed: Show | None, task: _Task) -> None:
        started = reported = 0.0

        def publish(*shows: Show | None) -> None:
            with self.lock:
                for show in shows:
                    if show and not task.dropped:
                        show()

        def report(expanded: int) -> None:
            nonlocal reported
            if (now := perf_counter()) - reported > QUIET:
                reported = now
                work = f"Searching: {plural(expanded, 'position')}"
                text = f"{work}, {duration(now - started)}"
                publish(lambda: task.status.show("busy", text, cancel=True))

        try:
            if self.game and self.game.name not in _WARM:
                with _WARMING:
                    self.game.warm_up()
                _WARM.add(self.game.name)
            started = reported = perf_counter()
            for show in job(
                Limits(time_limit=self.time_limit, cancel=task.cancel, progress=report)
            ):
                publish(task.undim, show)
                if task.dropped:
                    break
        except Exception as error:
            publish(failed, partial(_report, task.status, error))
        finally:
            publish(task.undim)


def _report(status: StatusLine, error: Exception) -> None:
    kind = "unknown" if isinstance(error, Stopped | NotFound) else "error"
    expected = isinstance(error, Stopped | ValueError)
    status.show(kind, str(error) if expected else f"{type(error).__name__}: {error}")
