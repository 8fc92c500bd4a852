"""What `progress` means, for every call that takes it.

    True            a bar, once the work has taken a second
    False or None   nothing
    a function      no bar; it is called now and then with the positions expanded so far

Calls that read or write a file call the function with the rows done instead.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import Any, Self, TypeVar

T = TypeVar("T")
Callback = Callable[[int], Any]
Progress = bool | Callback | None
QUIET_SECONDS = 1.0  # work that ends sooner shows no bar
MANY = 1_000_000  # from here on, a bar writes counts such as 1.2M


class Reporter:
    """One call's report of its progress. Its bar counts `unit`, from `done` up to `total`.

    A call that is nearly always slow shows its bar `at_once`.
    """

    def __init__(
        self,
        progress: Progress,
        total: int | None,
        unit: str,
        *,
        done: int = 0,
        at_once: bool = False,
    ) -> None:
        self.total, self.unit, self.done = total, unit, done
        self._callback = progress if callable(progress) else None
        self._work = 0  # what the callback was last told
        self._in_search = 0  # the part of it that the present search has expanded
        self._bar: Any = None
        self._bar_due = math.inf
        if progress and not callable(progress):
            self._bar_due = monotonic() + (0 if at_once else QUIET_SECONDS)
        self.advance(0)

    def advance(self, done: int = 1) -> None:
        """Move the bar on."""
        self.done += done
        if self._bar is not None:
            self._bar.update(done)
        elif monotonic() >= self._bar_due:
            from tqdm.auto import tqdm

            scaled = self.total is None or self.total >= MANY
            unit = f" {self.unit}"
            self._bar = tqdm(total=self.total, initial=self.done, unit=unit, unit_scale=scaled)

    def expect(self, more: int) -> None:
        """Set the total anew, for work whose size turns out as it goes."""
        self.total = self.done + more
        if self._bar is not None:
            self._bar.total = self.total
            self._bar.refresh()

    def add_work(self, amount: int) -> None:
        """Add to the count that the callback gets, and call it."""
        self._work += amount
        if self._callback:
            self._callback(self._work)

    @property
    def for_searches(self) -> Callback | None:
        """The `progress` to give each search of this call. They show no bars of their own."""
        return self._hear_search if self._callback else None

    def _hear_search(self, expanded: int) -> None:
        if expanded < self._in_search:  # another search has begun, and counts from 0
            self._in_search = 0
        added = expanded - self._in_search
        self._in_search = expanded
        self.add_work(added)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()


def with_progress(
    rows: Iterable[T], total: int | None, unit: str, progress: Progress = True
) -> Iterator[T]:
    """The rows of a file or the like, each reported once it is done."""
    with Reporter(progress, total, unit) as reporter:
        for row in rows:
            yield row
            reporter.advance()
            reporter.add_work(1)


def search_callback(progress: Progress) -> Callback | None:
    """A search's `progress` as a function to call with the positions expanded, if it needs one."""
    if callable(progress):
        return progress
    if not progress:
        return None
    reporter = Reporter(True, None, "positions")  # tqdm closes its bar when the search lets go
    return lambda expanded: reporter.advance(max(0, expanded - reporter.done))
