"""Move the sliders, get a puzzle, and step through its solution."""

from collections.abc import Callable, Sequence
from typing import Any

from puzzlewidgets.core import Limits, Position, Result, Scene, game_of
from puzzlewidgets.widgets.controls import Controls
from puzzlewidgets.widgets.panel import Panel
from puzzlewidgets.widgets.stepper import Stepper
from puzzlewidgets.widgets.textbox import TextBox
from puzzlewidgets.widgets.worker import Show


class Explorer(Panel):
    """Sliders for a game's parameters, beside the puzzle that they give and its solution.

    Keyword arguments set where the controls start, as in `Explorer(match3, blocks=12, seed=7)`.
    The same seed and settings always give the same puzzle.
    """

    def __init__(self, game: Any, *, seed: int = 1, time_limit: float | None = 20, **settings: Any):
        self._result: Result | None = None
        self._pasted: Position | None = None
        self.controls = Controls(game_of(game), seed, settings, self._changed)
        super().__init__(self.controls.game, time_limit)
        self.stepper = Stepper()
        self.text = TextBox(self.load)
        self._arrange([self.controls, self.text], [self.status, self.stepper])
        self.add_class("pw-explorer")
        self._changed("seed")
        self._worker.wait(1)  # long enough to load a compiled solver, so it appears solved

    @property
    def result(self) -> Result | None:
        """The answer on screen, once any search in progress ends. None if no puzzle was found."""
        self._worker.wait()
        return self._result

    @property
    def position(self) -> Position | None:
        """The start of the puzzle on screen."""
        return result.start if (result := self.result) else None

    def load(self, puzzle: str | Position) -> None:
        """Show a puzzle of your own. It stays until a control other than the move limit changes."""

        def read(_: Limits) -> Position:
            self._pasted = self._game.parse(str(puzzle))
            return self._pasted

        self._solve(read, failed=None)  # a typing slip leaves the last puzzle on screen

    def _changed(self, name: str) -> None:
        if name == "max_moves" and self._pasted:
            return self.load(self._pasted)
        self._pasted = None
        settings, seed = self.controls.settings, self.controls.seed.value
        return self._solve(
            lambda limits: self._game.deal(settings, seed=seed, **limits),
            failed=lambda: self._show(None),
        )

    def _solve(self, make: Callable[[Limits], Position], failed: Show | None) -> None:
        max_moves = self.controls.settings.get("max_moves")

        def job(limits: Limits) -> Show:
            result = self._game.solve(make(limits), max_moves=max_moves, **limits)
            return lambda: self._show(result)

        self._worker.submit(job, failed)

    def _show(self, result: Result | None) -> None:
        self._result = result
        self.stepper.show(result or ())
        self.text.value = str(result.start) if result else ""
        if result:
            self.status.show(result.status, str(result))

    def _picture(self) -> tuple[Sequence[Scene], str]:
        scenes, verdict = self.stepper._picture()
        return scenes, f"{self._game.title} explorer. {verdict}. Run this cell for the sliders."
