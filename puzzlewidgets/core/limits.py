"""Time, memory and cancelling: the limits that every search takes."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from threading import Event
from time import perf_counter
from typing import Any, TypedDict

from puzzlewidgets.core.arguments import number
from puzzlewidgets.core.progress import Progress, search_callback
from puzzlewidgets.core.result import Result, Status
from puzzlewidgets.core.words import shown
from puzzlewidgets.kernels.delays import this_thread

TIME_LIMIT = 60.0
MEMORY_LIMIT = 750_000_000  # leaves room for Python and JupyterLab on a 2 GB Binder

# Hears from a generator: how many more boards it has tried, and a proved puzzle if one of them is
# nearer to the request than any before.
OnCandidate = Callable[[int, Result | None], Any]


class Limits(TypedDict, total=False):
    """The keywords that bound a search. A `Game` method gets them as `**limits`, to pass on.

    Attributes
    ----------
    time_limit : float or None
        Seconds, 60 by default. None means no limit.
    memory_limit : float or None
        Bytes for the search's own tables, 750 million by default. None means no limit.
    cancel : threading.Event or None
        Set it from any thread to stop the search.
    progress : bool, function or None
        True shows a bar. A function is called now and then with the count of positions expanded.

    Examples
    --------
    >>> from puzzlewidgets import core, match3
    >>> limits = core.Limits(time_limit=0)
    >>> match3.solve(match3.parse("R...R...R"), **limits).status
    'unknown'
    """

    time_limit: float | None
    memory_limit: float | None
    cancel: Event | None
    progress: Progress


class GeneratorLimits(Limits, total=False):
    """A generator also takes a function to report its candidates to."""

    on_candidate: OnCandidate | None


def limits_of(
    time_limit: float | None,
    memory_limit: float | None,
    cancel: Event | None,
    progress: Progress,
    others: Mapping[str, Any],
) -> Any:
    """A public function's limits and other keywords, as one dict to pass on."""
    limits = Limits(
        time_limit=time_limit, memory_limit=memory_limit, cancel=cancel, progress=progress
    )
    return {**limits, **others}


class Stopped(RuntimeError):
    """A limit or a cancel ended the work early, in a function that returns no `Result`.

    Examples
    --------
    >>> from puzzlewidgets import core, match3
    >>> try:
    ...     match3.grade(match3.parse("R...R...R"), time_limit=0)
    ... except core.Stopped as stop:
    ...     print(stop)
    The search reached its time limit of 0 s.
    """


class Budget:
    """Keeps a search of your own within its limits. The clock starts when the budget is made.

    Call `spend` as the search goes, and `reserve` as it grows. Both raise `Stopped` at a limit.

    Parameters
    ----------
    time_limit, memory_limit, cancel, progress
        As in `Limits`.
    on_candidate : function, optional
        Gets what a generator reports through `tried`.
    **unknown
        Any other keyword is an error.

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> budget = core.Budget(time_limit=10)
    >>> budget.spend(100)
    >>> budget.expanded
    100
    """

    def __init__(
        self,
        *,
        time_limit: float | None = TIME_LIMIT,
        memory_limit: float | None = MEMORY_LIMIT,
        cancel: Event | None = None,
        progress: Progress = None,
        on_candidate: OnCandidate | None = None,
        **unknown: Any,
    ) -> None:
        if unknown:  # whatever a function does not know ends up here, among its limits
            raise TypeError(
                f"There is no option called {', '.join(map(repr, unknown))} here; the limits are "
                "time_limit, memory_limit, cancel and progress."
            )
        self.time_limit = _limit("time_limit", time_limit)
        self.memory_limit = _limit("memory_limit", memory_limit)
        self.cancel = _checked_cancel(cancel)
        self.progress = search_callback(progress)
        if on_candidate is not None and not callable(on_candidate):
            raise TypeError(f"on_candidate must be a function, not {shown(on_candidate)}.")
        self.on_candidate = on_candidate
        self.expanded = 0
        self.restart_clock()

    def restart_clock(self, spent: float = 0) -> None:
        """Start the clock again, with `spent` seconds already on it."""
        self.started = perf_counter() - spent
        self._delays = this_thread.delays
        self._waiting_before = self._delays.waiting
        self._uncompiled_before = self._delays.uncompiled

    @property
    def seconds(self) -> float:
        """How long the search has run. Waiting for the compiler is no part of that."""
        waited = self._delays.waiting - self._waiting_before
        return perf_counter() - self.started - waited

    @property
    def charged(self) -> float:
        """The seconds that count towards the time limit.

        Those in a kernel that is still being compiled do not, or a first search would stop where
        a later one gives its answer.
        """
        return self.seconds - (self._delays.uncompiled - self._uncompiled_before)

    @property
    def out_of_time(self) -> bool:
        return self.charged >= self.time_limit

    @property
    def left(self) -> Limits:
        """The limits for the next phase of the work, so that all its phases share one deadline."""
        limits = GeneratorLimits(
            time_limit=max(0, self.time_limit - self.charged),
            memory_limit=self.memory_limit,
            cancel=self.cancel,
            progress=self.progress,
        )
        if self.on_candidate:
            limits["on_candidate"] = self.on_candidate
        return limits

    def restated(self, result: Result) -> Result:
        """A result from a phase that had only the time `left`. Its reason names the whole limit."""
        if result.status is Status.UNKNOWN and self.out_of_time:
            return replace(result, reason=self._time_is_up())
        return result

    def tried(self, boards: int = 1, nearest: Result | None = None) -> None:
        """Report a generator's tries, and a puzzle nearer than any before, to `on_candidate`."""
        if self.on_candidate:
            self.on_candidate(boards, nearest)

    def spend(self, expanded: int = 0) -> None:
        """Count work done, report it, and raise Stopped on a cancel or when time is up."""
        self.expanded += expanded
        if self.progress:
            self.progress(self.expanded)
        if self.cancel and self.cancel.is_set():
            raise Stopped("The search was cancelled.")
        if self.out_of_time:
            raise Stopped(self._time_is_up())

    def reserve(self, total_bytes: int) -> None:
        """Raise Stopped unless the search may hold this many bytes in all."""
        if total_bytes > self.memory_limit:
            limit = self.memory_limit
            amount = f"{limit / 1e6:,.0f} MB" if limit >= 1e6 else f"{limit:,.0f} bytes"
            raise Stopped(f"The search reached its memory limit of {amount}.")

    def _time_is_up(self) -> str:
        return f"The search reached its time limit of {self.time_limit:g} s."


def within_effort(limits: Limits, effort: int) -> Limits:
    """These limits and one more, which is the same on any machine: the positions to expand."""
    report = search_callback(limits.get("progress"))

    def count(expanded: int) -> None:
        if report:
            report(expanded)
        if expanded > effort:
            raise Stopped(f"A search needed more than {effort:,} positions.")

    return limits | Limits(progress=count)


def _checked_cancel(cancel: Any) -> Event | None:
    if cancel is None or cancel is False:
        return None
    if not hasattr(cancel, "is_set"):
        raise TypeError(f"cancel must be a threading.Event, but cancel={shown(cancel)}.")
    return cancel


def _limit(name: str, value: float | None) -> float:
    return math.inf if value is None else number(name, value)
