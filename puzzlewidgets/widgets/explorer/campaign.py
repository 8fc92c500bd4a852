"""A campaign's levels as a grid, with the progress that the browser keeps."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.bookmark import Bookmark
from puzzlewidgets.widgets.explorer.state import CampaignState, Level
from puzzlewidgets.widgets.lifetime import Closing


class Campaign(Closing, anywidget.AnyWidget):
    """Calls `pick` with a level, and the moves to take it up after.

    With `resume`, it picks the level at which the last visit stopped.
    """

    _esm = script("widgets/explorer/campaign.js")
    _css = style("widgets/explorer/campaign.css")

    name = traitlets.Unicode().tag(sync=True)
    shape = traitlets.List[int]().tag(sync=True)  # chapters, and levels in each
    level = traitlets.Any().tag(sync=True)  # the one on screen; None hides the grid
    won = traitlets.List[Any]().tag(sync=True)

    def __init__(
        self, game: str, levels: list[Level], pick: Callable[[Level, str], Any], *, resume: bool
    ) -> None:
        super().__init__(name=f"{game}.done", shape=list(levels[-1]))
        self._levels = levels
        self._pick = pick
        self._resume = resume
        self.bookmark = Bookmark(f"{game}.open", self._recall)
        self.on_msg(self._hear)

    def show(self, state: CampaignState, *, hidden: bool) -> None:
        self.level = None if hidden else state.level
        self.won = list(state.won)
        if state.saved_level:
            self.bookmark.value = {"level": state.saved_level, "moves": state.saved_moves}

    def _hear(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        self._pick_if_known(message.get("level"), "")

    def _recall(self, kept: Any) -> None:
        if self._resume and isinstance(kept, dict):
            self._pick_if_known(kept.get("level"), str(kept.get("moves", "")))

    def _pick_if_known(self, from_browser: Any, moves: str) -> None:
        for level in self._levels:
            if list(level) == from_browser:
                self._pick(level, moves)
