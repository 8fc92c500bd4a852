"""A campaign's levels as a grid, with the progress that the browser keeps."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import anywidget
import traitlets

from puzzlewidgets.core import Game, Position, Slider
from puzzlewidgets.play.run import Run
from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.bookmark import Bookmark
from puzzlewidgets.widgets.lifetime import Closing
from puzzlewidgets.widgets.player import Player

CONTROLS = ("chapter", "number")  # a game that has both sliders has a campaign

Level = tuple[int, int]


class Campaign(Closing, anywidget.AnyWidget):
    """Calls `pick` with a level. With `resume`, it goes on where the last visit stopped."""

    _esm = script("widgets/explorer/campaign.js")
    _css = style("widgets/explorer/explorer.css")

    name = traitlets.Unicode().tag(sync=True)
    shape = traitlets.List[int]().tag(sync=True)  # chapters, and levels in each
    level = traitlets.Any().tag(sync=True)  # the one on screen, or None
    won = traitlets.List[Any]().tag(sync=True)  # in this kernel; the browser knows of more

    @staticmethod
    def shape_of(game: Game) -> list[int]:
        sliders = {c.name: int(c.high) for c in game.controls if isinstance(c, Slider)}
        return [sliders[name] for name in CONTROLS] if sliders.keys() >= {*CONTROLS} else []

    def __init__(self, game: Game, pick: Callable[[Level], Any], *, resume: bool) -> None:
        super().__init__(name=f"{game.name}.done", shape=self.shape_of(game))
        self._pick, self._standard = pick, game.parameters.checked_rules({})
        self._start: Position | None = None
        self._unplayed: dict[Level, str] = {}  # moves from the last visit, until a Player has them
        self.bookmark = Bookmark(f"{game.name}.open", self._recall if resume else lambda _: None)
        self.on_msg(lambda _widget, message, _buffers: self._open(message.get("level")))

    @property
    def off_rules(self) -> bool:
        """Whether a level is open under other rules than the standard ones, so no win counts."""
        start = self.level and self._start
        return bool(start and not self._standard.items() <= start.keywords().items())

    def show(self, level: Level | None, start: Position | None) -> None:
        if level and (level, start) != (self.level, self._start):
            self.bookmark.value = {"level": level, "moves": self._unplayed.get(level, "")}
        self.level, self._start = level, start

    def attach(self, player: Player) -> None:
        """Call this when the player has been given the puzzle on screen."""
        following = self._following()
        player.extras = {"Next puzzle": lambda: self._pick(following)} if following else {}
        if moves := self._unplayed.pop(self.level, ""):
            with suppress(ValueError):
                player.restore(moves)

    def follow(self, run: Run) -> None:
        """Call this after each thing that the player does."""
        if self.level and run.start == self._start:
            self.bookmark.value = {"level": self.level, "moves": run.solution}
            if run.position.solved and not self.off_rules and self.level not in self.won:
                self.won = [*self.won, self.level]

    def _levels(self) -> list[Level]:
        chapters, length = self.shape
        return [(c, n) for c in range(1, chapters + 1) for n in range(1, length + 1)]

    def _following(self) -> Level | None:
        return next((level for level in self._levels() if self.level and level > self.level), None)

    def _open(self, level: Any, moves: str = "") -> None:
        for known in self._levels():
            if list(known) == level:
                self._unplayed = {known: moves}
                self._pick(known)

    def _recall(self, kept: Any) -> None:
        if isinstance(kept, dict):
            self._open(kept.get("level"), str(kept.get("moves", "")))
