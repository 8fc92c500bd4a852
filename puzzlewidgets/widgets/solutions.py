"""A stepper that can also browse a puzzle's solutions by number, in games that list them."""

from collections.abc import Iterator
from typing import Any

import traitlets

from puzzlewidgets.core import Limits, Result, game_of
from puzzlewidgets.widgets.panel import Panel, Shown
from puzzlewidgets.widgets.stepper import Stepper
from puzzlewidgets.widgets.worker import Show


class Solutions(Stepper):
    """Its searches run on the worker of its `host`, whose status line shows any error."""

    result = Shown(waits=True)
    number = traitlets.Int(1).tag(sync=True)
    count = traitlets.Int(0).tag(sync=True)

    def __init__(self, host: Panel) -> None:
        self._host = host
        self.worker = host.worker
        self._first: Result | None = None
        super().__init__()

    def show(self, result: Any, count: int | None = None, *, at_end: bool = False) -> None:
        """Put up the first of `count` solutions. Given the same again, only the count changes."""
        with self.worker.lock:
            if not result or result is not self._first:
                self.worker.drop(self)
                self._first = None  # before the number changes, so that it starts no search
                self.number = 1
                if result:
                    listed = bool(count) or game_of(result.start).any_order
                    super().show(result, at_end=at_end or listed)
                    self._first = result
                else:
                    super().show(())
            self.count = count or 0

    @traitlets.validate("number")
    def _within_count(self, proposal: Any) -> int:
        return max(1, min(proposal["value"], self.count))

    @traitlets.observe("number")
    def _pick(self, _change: Any) -> None:
        if self._first is None:
            return
        start = self._first.start
        number = self.number - 1

        def job(limits: Limits) -> Iterator[Show]:
            limits["progress"] = None
            result = game_of(start).solution(start, number, **limits)
            yield lambda: self._put(result)

        self.worker.submit(self, job, self._host.show_status, stale=self)

    def _put(self, result: Result) -> None:
        if not result.moves:
            self._host.show_status(result.status, result.reason)
        super().show(result, at_end=True)
