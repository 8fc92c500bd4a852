"""Run a widget's searches in the background, so that the page never freezes."""

import threading
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, Protocol

import ipywidgets

from puzzlewidgets.core import Game, Limits, NotFound, Stopped
from puzzlewidgets.core.compiling import COMPILING
from puzzlewidgets.core.game import has_own_warm_up
from puzzlewidgets.core.words import duration, plural
from puzzlewidgets.kernels.runner import still_compiling
from puzzlewidgets.widgets.background import Background, InThread, in_background

QUIET = 0.15  # seconds between progress reports; a quicker job shows none
SLOW = "It will be quicker once the solver is compiled."

Show = Callable[[], Any]
Job = Callable[[Limits], Iterator[Show]]  # does the slow part, and yields changes to the screen

_WARM: set[str] = set()  # users' games whose own `warm_up` has run
_WARMING = threading.Lock()


class ShowStatus(Protocol):
    """Tells the user of a job's progress or its error."""

    def __call__(self, kind: str, text: str, *, cancel: bool = False) -> None: ...


class ScreenLock:
    """Held while the screen changes. A thread may take it again, and can ask whether it has it."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._holders: list[int] = []  # the holding thread's id, once for each time it took it

    def __enter__(self) -> None:
        self._lock.acquire()
        self._holders.append(threading.get_ident())

    def __exit__(self, *_: object) -> None:
        self._holders.pop()
        self._lock.release()

    @property
    def held_here(self) -> bool:
        return threading.get_ident() in self._holders


class Meter:
    """Puts a job's progress into words: the positions searched or, once it has any, the boards."""

    def __init__(self) -> None:
        self._positions = 0
        self._boards = 0

    def start(self, show: Callable[[str], Any]) -> None:
        self._show = show
        self._started = self._last_shown = perf_counter()

    def count_positions(self, positions: int) -> None:
        self._positions = positions
        self._show_if_due()

    def count_boards(self, boards: int) -> None:
        self._boards = boards
        self._show_if_due()

    def _show_if_due(self) -> None:
        now = perf_counter()
        if now - self._last_shown <= QUIET:
            return
        self._last_shown = now
        if self._boards:
            work = f"Looking: {plural(self._boards, 'board')} tried"
        else:
            work = f"Searching: {plural(self._positions, 'position')}"
        self._show(f"{work}, {duration(now - self._started)}")


class _Cancel(threading.Event):
    """Every search checks its `cancel` often, so that is where a job gives way to the page."""

    def __init__(self, give_way: Callable[[], None]) -> None:
        super().__init__()
        self._give_way = give_way

    def is_set(self) -> bool:
        self._give_way()
        return super().is_set()


@dataclass(eq=False)
class _Submitted:
    """A job from its submission until it ends."""

    job: Job
    show_status: ShowStatus
    failed: Show | None
    stale: ipywidgets.DOMWidget | None
    meter: Meter
    cancel: threading.Event
    dropped: bool = False

    def undim(self) -> None:
        if self.stale is not None:
            self.stale.remove_class("pw-stale")
        self.stale = None


class Worker:
    """A new job cancels the one before it in its lane, and only the newest reaches the screen.

    The parts of a widget share one Worker, and each part is its own lane.
    """

    def __init__(self, game: Game | None, time_limit: float | None) -> None:
        """`game` is the one whose kernels the jobs need, if any."""
        self.game = game
        self.time_limit = time_limit
        self.lock = ScreenLock()
        self._newest: dict[Hashable, _Submitted] = {}
        self._jobs: dict[_Submitted, Background] = {}

    def submit(
        self,
        lane: Hashable,
        job: Job,
        show_status: ShowStatus,
        *,
        failed: Show | None = None,
        stale: ipywidgets.DOMWidget | None = None,
        meter: Meter | None = None,
    ) -> None:
        """`failed` is shown if the job raises. `stale` is dimmed until it has something to show.

        A job that tries boards brings its own `meter`, to count them on.
        """

        def give_way() -> None:
            if not self.lock.held_here:  # or a message would find the screen half changed
                background.give_way()

        task = _Submitted(job, show_status, failed, stale, meter or Meter(), _Cancel(give_way))
        background = in_background(self._steps(task))
        with self.lock:
            self.drop(lane)
            self._newest[lane] = task
            if stale is not None:
                stale.add_class("pw-stale")
            background.start()
            alive = {old: its for old, its in self._jobs.items() if its.is_alive()}
            self._jobs = alive | {task: background}

    def show_now(self, show: Show) -> None:
        """For a job with something to show from within a search, where it cannot yield."""
        with self.lock:
            for task, background in self._jobs.items():
                if background.is_current() and not task.dropped:
                    task.undim()
                    show()

    def cancel(self, lane: Hashable) -> None:
        """Ask a lane's job to stop. It still shows how it ended."""
        if lane in self._newest:
            self._newest[lane].cancel.set()

    def drop(self, lane: Hashable) -> None:
        """Stop a lane's job, and show nothing more of it."""
        with self.lock:
            task = self._newest.pop(lane, None)
            if task:
                task.dropped = True
                task.cancel.set()
                task.undim()

    def wait(self, seconds: float = float("inf")) -> None:
        """Return once the newest jobs are on screen. The interrupt button cancels them."""
        # An observer may read a result while the screen changes. No job can end until it is done.
        if self.lock.held_here:
            return
        with self.lock:
            if any(background.is_current() for background in self._jobs.values()):
                return
        deadline = perf_counter() + seconds
        try:
            while perf_counter() < deadline:
                running = self._running()
                if not running or not running[0].join(0.02):
                    return
        except KeyboardInterrupt:
            for task in self._jobs:
                task.cancel.set()
            raise

    def close(self) -> None:
        for lane in list(self._newest):
            self.drop(lane)
        for background in self._jobs.values():
            if isinstance(background, InThread) and not background.is_current():
                background.join(0.5)

    def _running(self) -> list[Background]:
        with self.lock:
            wanted = [its for task, its in self._jobs.items() if not task.dropped]
            return [background for background in wanted if background.is_alive()]

    def _steps(self, task: _Submitted) -> Iterator[None]:
        """Do the job, with a break after each thing that it shows."""

        def publish(*shows: Show | None) -> None:
            with self.lock:
                for show in shows:
                    if show and not task.dropped:
                        show()

        def show_progress(text: str) -> None:
            if self.game and still_compiling(self.game.kernels):
                text = f"{text}. {SLOW}"
            publish(partial(task.show_status, "busy", text, cancel=True))

        if task.dropped:  # while it waited for its turn
            return
        try:
            if self.game and has_own_warm_up(self.game) and self.game.name not in _WARM:
                publish(partial(task.show_status, "busy", COMPILING))
                with _WARMING:
                    self.game.warm_up()
                _WARM.add(self.game.name)
            task.meter.start(show_progress)
            limits = Limits(
                time_limit=self.time_limit, cancel=task.cancel, progress=task.meter.count_positions
            )
            for show in task.job(limits):
                publish(task.undim, show)
                yield
                if task.dropped:
                    break
        except Exception as error:
            publish(task.failed, partial(show_error, task.show_status, error))
        finally:
            publish(task.undim)


def show_error(show_status: ShowStatus, error: Exception) -> None:
    """An exception in a callback or a thread shows nowhere in a notebook, so this shows it."""
    kind = "unknown" if isinstance(error, Stopped | NotFound) else "error"
    if isinstance(error, Stopped | ValueError):  # these are worded for the user
        show_status(kind, str(error))
    else:
        show_status(kind, f"{type(error).__name__}: {error}")
