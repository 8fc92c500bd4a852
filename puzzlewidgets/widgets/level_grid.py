"""A campaign's levels as a grid, with the progress that the browser keeps."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from puzzlewidgets.play.campaign import CampaignState
from puzzlewidgets.table.levels import Level
from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.bookmark import Bookmark
from puzzlewidgets.widgets.lifetime import Closing


class LevelGrid(Closing, anywidget.AnyWidget):
    """Calls `pick` with the level that the user picks. The browser keeps progress under `name`.

    Calls `resume`, if given, with the level at which the last visit stopped and the moves in it.
    """

    _esm = script("widgets/level_grid.js")
    _css = style("web/level_grid.css")

    name = traitlets.Unicode().tag(sync=True)
    levels = traitlets.List[Any]().tag(sync=True)  # in the order of play
    level = traitlets.Any().tag(sync=True)  # the one on screen; None hides the grid
    won = traitlets.List[Any]().tag(sync=True)

    def __init__(
        self,
        name: str,
        levels: list[Level],
        pick: Callable[[Level], Any],
        *,
        resume: Callable[[Level, str], Any] | None,
    ) -> None:
        super().__init__(name=f"{name}.done", levels=levels)
        self._pick = pick
        self._resume = resume
        self.bookmark = Bookmark(f"{name}.open", self._recall)
        self.on_msg(self._hear)

    def show(self, state: CampaignState, *, hidden: bool = False) -> None:
        self.level = None if hidden else state.level
        self.won = list(state.won)
        if state.saved_level:
            self.bookmark.value = {"level": state.saved_level, "moves": state.saved_moves}

    def _hear(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        if level := self._known(message.get("level")):
            self._pick(level)

    def _recall(self, kept: Any) -> None:
        level = self._known(kept.get("level")) if isinstance(kept, dict) else None
        if level and self._resume:
            self._resume(level, str(kept.get("moves", "")))

    def _known(self, from_browser: Any) -> Level | None:
        return next((level for level in self.levels if list(level) == from_browser), None)
