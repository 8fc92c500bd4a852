"""A stepper that can also browse a puzzle's solutions by number, in games that list them."""

from collections.abc import Iterator
from typing import Any

import ipywidgets

from puzzlewidgets.core import Game, Limits, Result
from puzzlewidgets.widgets.panel import Panel, reveal
from puzzlewidgets.widgets.stepper import Stepper
from puzzlewidgets.widgets.worker import Show


class Solutions(Panel):
    def __init__(self, game: Game, time_limit: float | None) -> None:
        super().__init__(game, time_limit)
        self._result: Result | None = None
        self.stepper = Stepper()
        self.number = ipywidgets.BoundedIntText(1, min=1, description="Solution")
        self.number.observe(self._pick, "value")
        self._total = ipywidgets.Label()
        back, forth = (ipywidgets.Button(description=label) for label in ("Previous", "Next"))
        back.on_click(lambda _: self._step(-1))
        forth.on_click(lambda _: self._step(1))
        self._picker = ipywidgets.HBox([self.number, self._total, back, forth])
        self._arrange([self._picker.add_class("pw-numbers"), self.stepper, self.status])
        self.show(None)

    @property
    def result(self) -> Result | None:
        self._worker.wait()
        return self._result

    def show(self, result: Result | None, count: int | None = None) -> None:
        """Put up the first of `count` solutions."""
        with self._worker.lock:
            self._worker.drop()
            self._result = None  # so that resetting the number starts no search
            self.number.value, self.number.max = 1, count or 1
            self._total.value = f"of {self.number.max:,}"
            reveal(self._picker, self.number.max > 1)
            self._put(result, at_end=False)

    def _step(self, step: int) -> None:
        self.number.value = (self.number.value + step - 1) % self.number.max + 1

    def _pick(self, _change: Any) -> None:
        if self._result is None:
            return
        start, number = self._result.start, self.number.value - 1

        def job(limits: Limits) -> Iterator[Show]:
            result = self._game.solution(start, number, **limits)
            yield lambda: self._put(result, at_end=True)

        self._worker.submit(job)

    def _put(self, result: Result | None, at_end: bool) -> None:
        self._result = result
        self.stepper.show(result or (), at_end=at_end)
        self.status.show("note", "")
