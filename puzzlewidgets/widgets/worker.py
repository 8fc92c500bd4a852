"""Run a widget's searches off the kernel's thread, so that the page never freezes."""

import threading
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any

from puzzlewidgets.core import Game, Limits, NotFound, Stopped
from puzzlewidgets.core.words import duration, plural
from puzzlewidgets.widgets.status import StatusLine

QUIET = 0.15  # seconds between progress reports; a quicker job shows none
COMPILING = "Compiling the solver. This takes a few seconds, the first time only."

Show = Callable[[], Any]
Job = Callable[[Limits], Iterator[Show]]  # does the slow part, and yields changes to the screen

_WARM: set[str] = set()
_WARMING = threading.Lock()  # numba cannot be imported by two threads at once


class Worker:
    """A new job cancels the one before it, and only the newest reaches the screen.

    Errors go to the status line, since an exception in a callback shows nowhere in a notebook.
    """

    def __init__(self, game: Game | None, status: StatusLine, time_limit: float | None) -> None:
        """`game` is the one whose kernels the jobs need, if any."""
        self.game, self.status, self.time_limit = game, status, time_limit
        self.lock = threading.RLock()  # held while the screen changes
        self._cancel = threading.Event()
        self._thread: threading.Thread | None = None
        status.on_msg(lambda *_: self._cancel.set())

    def submit(self, job: Job, failed: Show | None = None) -> None:
        with self.lock:
            self.drop()
            self._thread = threading.Thread(
                target=self._run, args=(job, failed, self._cancel), daemon=True
            )
            if self.game and self.game.name not in _WARM:
                self.status.show("busy", COMPILING)
            self._thread.start()

    def drop(self) -> None:
        """Stop the job in hand, and show nothing more of it."""
        with self.lock:
            self._cancel.set()
            self._cancel = threading.Event()

    def wait(self, seconds: float = float("inf")) -> None:
        """Return once the newest job is on screen. The interrupt button cancels it."""
        deadline = perf_counter() + seconds
        try:
            while (thread := self._thread) and thread.is_alive() and perf_counter() < deadline:
                if thread is threading.current_thread():
                    return
                thread.join(0.02)
        except KeyboardInterrupt:
            self._cancel.set()
            raise

    def close(self) -> None:
        self.drop()
        self.wait(0.5)

    def _run(self, job: Job, failed: Show | None, cancel: threading.Event) -> None:
        started = reported = 0.0

        def publish(*shows: Show | None) -> None:
            with self.lock:
                for show in shows:
                    if show and cancel is self._cancel:
                        show()

        def progress(expanded: int) -> None:
            nonlocal reported
            if (now := perf_counter()) - reported > QUIET:
                reported = now
                text = f"Searching: {plural(expanded, 'position')}, {duration(now - started)}"
                publish(lambda: self.status.show("busy", text, cancel=True))

        try:
            if self.game and self.game.name not in _WARM:
                with _WARMING:
                    self.game.warm_up()
                _WARM.add(self.game.name)
            started = reported = perf_counter()
            for show in job(Limits(time_limit=self.time_limit, cancel=cancel, progress=progress)):
                publish(show)
        except Exception as error:
            kind = "unknown" if isinstance(error, Stopped | NotFound) else "error"
            expected = isinstance(error, Stopped | ValueError)
            text = str(error) if expected else f"{type(error).__name__}: {error}"
            publish(failed, lambda: self.status.show(kind, text))
