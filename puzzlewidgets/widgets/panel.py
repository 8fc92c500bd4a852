"""What the larger widgets are made on: a game, a status line, and a worker for its searches."""

from collections.abc import Sequence

import ipywidgets

from puzzlewidgets.core import Budget, Game
from puzzlewidgets.widgets.lifetime import Pictured
from puzzlewidgets.widgets.status import StatusLine
from puzzlewidgets.widgets.worker import Worker


class Panel(Pictured, ipywidgets.GridBox):
    def __init__(self, game: Game, time_limit: float | None, *, kernels: bool = True) -> None:
        Budget(time_limit=time_limit)  # a bad limit fails here, not in each search
        super().__init__()
        self._game = game
        self.status = StatusLine()
        self._worker = Worker(game if kernels else None, self.status, time_limit)
        self.add_class("pw-panel")

    def _arrange(self, *columns: Sequence[ipywidgets.Widget]) -> None:
        """Columns side by side, which go one above the other in a narrow pane."""
        self.children = [ipywidgets.VBox(column) for column in columns]
        if len(columns) > 1:
            self.add_class("pw-columns")

    def close(self) -> None:
        if hasattr(self, "_worker"):  # not if the constructor refused its arguments
            self._worker.close()
        super().close()


def reveal(widget: ipywidgets.DOMWidget, shown: bool) -> None:
    widget.layout.display = None if shown else "none"
