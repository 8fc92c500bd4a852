"""Step through a solution, frame by frame."""

from collections.abc import Sequence
from typing import Any

import anywidget
import traitlets

from puzzlewidgets.core import Result, Scene
from puzzlewidgets.core.arguments import is_table, kind_of
from puzzlewidgets.core.frames import Frame, solution_frames
from puzzlewidgets.drawing.scene_json import frame_json
from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.lifetime import Pictured
from puzzlewidgets.widgets.panel import Shown


class Stepper(Pictured, anywidget.AnyWidget):
    """Step through a solution frame by frame, with buttons, a slider or the arrow keys.

    Parameters
    ----------
    result : core.Result, optional
        What a game's `solve` returned. It also takes the frames from `blockgrid.build_frames`.

    Attributes
    ----------
    index : int
        The number of the frame on screen. Set it to move there.
    position : core.Position
        The position on screen. In the middle of a move, it is the one before that move.
    result : core.Result
        Assign another, or call `show`, to step through that. All three are traits.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> stepper = pw.Stepper(match3.solve(match3.parse("R.R.R")))
    >>> stepper
    <Stepper>
    >>> stepper.index = len(stepper.frames) - 1
    >>> stepper.position.solved
    True
    """

    _esm = script("widgets/stepper.js")
    _css = style("web/board.css")

    index = traitlets.Int(0).tag(sync=True)
    position = Shown(help="The last settled position up to the frame on screen.")
    result = Shown(setter="show", help="The result on screen, or None if it was given frames.")
    _film = traitlets.List[Any]().tag(sync=True)
    _showing = traitlets.Int(0).tag(sync=True)  # counts the films
    _step = traitlets.List[float]().tag(sync=True)  # which of them the user stepped in, and when

    def __init__(self, result: Result | Sequence[Frame] = ()) -> None:
        super().__init__()
        self.show(result)

    def show(self, result: Result | Sequence[Frame], *, at_end: bool = False) -> None:
        """Put another result on screen."""
        self.frames = _frames(result)
        with self.hold_sync():
            self._showing += 1
            self._film = [frame_json(frame) for frame in self.frames]
            self.index = len(self.frames) - 1 if at_end else 0
        self._settle()
        if isinstance(result, Result):
            self._heading = result.verdict
            self.set_trait("result", result)
        else:
            self._heading = ""
            self.set_trait("result", None)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """A step in one film can arrive after the next film has gone out, and must not move it."""
        late = "_step" in sync_data and sync_data["_step"][0] != self._showing
        if late:
            super().set_state(sync_data | {"index": self.index})
            self.send_state("index")
        else:
            super().set_state(sync_data)

    @traitlets.observe("index")
    def _settle(self, _change: Any = None) -> None:
        self.set_trait("position", self.frames[self.index].settled if self.frames else None)

    @traitlets.validate("index")
    def _within_film(self, proposal: Any) -> int:
        return max(0, min(proposal["value"], len(self._film) - 1))

    def _picture(self) -> tuple[list[Scene], str]:
        if not self.frames:
            return [Scene((4, 8))], self._heading
        firsts: dict[int, Scene] = {}  # the first scene of each move
        for frame in self.frames:
            firsts.setdefault(frame.move, frame.scene)
        return [firsts[move] for move in sorted(firsts)], self._heading


def _frames(result: Result | Sequence[Frame]) -> list[Frame]:
    if isinstance(result, Result):
        return solution_frames(result)
    if isinstance(result, list | tuple) and all(isinstance(frame, Frame) for frame in result):
        return list(result)
    if is_table(result):
        raise TypeError("Stepper takes one result; to step through a table, use SetBrowser(table).")
    raise TypeError(
        f"Stepper takes a result, such as match3.solve(board), but got {kind_of(result)}."
    )
