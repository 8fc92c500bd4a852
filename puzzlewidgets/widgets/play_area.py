"""A board that takes gestures. The player and the editor decide what they mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import anywidget
import traitlets

from puzzlewidgets.core import Gesture, Look
from puzzlewidgets.core.frames import Frame
from puzzlewidgets.drawing.scene_json import Json, gesture_json, look_json
from puzzlewidgets.play.run import Run
from puzzlewidgets.play.screen import HowTo, play_area_state
from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.lifetime import Closing

Button = tuple[str, str, bool]  # its action, its label, and whether it would do anything


class Request(NamedTuple):
    """What the browser asks for. Nothing in it has been checked against the rules."""

    action: str  # "gesture", or a button's
    gesture: Gesture  # with a button: no spots, and the piece in the hand
    brush: str
    ms: float  # since the puzzle appeared, by the browser's clock
    stroke: Any  # the same for all the requests of one press, drag and release


class PlayArea(Closing, anywidget.AnyWidget):
    _esm = script("widgets/play_area.js")
    _css = style("web/board.css", "web/play_area.css")

    counter = traitlets.Unicode().tag(sync=True)  # the line above the board
    _state = traitlets.Dict().tag(sync=True)
    _heard = traitlets.Unicode().tag(sync=True)  # the ticket of the last request

    def __init__(self, handle: Callable[[Request], None]) -> None:
        super().__init__()
        self._handle = handle
        self._puzzles = 0  # counts them, so that a late request can be told apart
        self._ms = 0.0
        self._fixed: Json = {}  # what stays the same throughout a puzzle
        self.on_msg(self._hear)

    def begin(
        self,
        mode: str = "tap",
        *,
        how: HowTo,
        turns: bool = False,
        brushes: Mapping[str, Look | None] | None = None,
    ) -> None:
        """Start the clock for a new puzzle, whose gestures are "tap", "drag" or "paint".

        `how` shows under any frame that has no caption.
        """
        self._puzzles += 1
        self._ms = 0.0
        palette = []
        for name, look in (brushes or {}).items():
            palette.append((name, None if look is None else look_json(look)))
        self._fixed = {
            "puzzle": self._puzzles,
            "mode": mode,
            "how": how,
            "brushes": palette,
            "turns": turns,  # Turn and Flip show even if the tray starts empty
        }

    def play(self, run: Run, frames: Sequence[Frame], buttons: Sequence[Button]) -> None:
        """Animate the frames that lead to a run's position."""
        self._put(play_area_state(run, frames), buttons)

    def show(
        self,
        frames: Sequence[Json],
        buttons: Sequence[Button],
        *,
        gestures: Sequence[Gesture] = (),
        movable: Sequence[Gesture] = (),
    ) -> None:
        """The legal `gestures` let a ghost show whether it fits. `movable` pieces can be lifted."""
        legal = [gesture_json(gesture) for gesture in gestures]
        placed = [gesture_json(gesture) for gesture in movable]
        self._put({"frames": frames, "legal": legal, "movable": placed}, buttons)

    def _put(self, state: Json, buttons: Sequence[Button]) -> None:
        # `ms` is where the clock goes on from, should the page be reloaded.
        self._state = self._fixed | state | {"buttons": buttons, "ms": self._ms}

    def _hear(self, _widget: Any, message: Json, _buffers: Any) -> None:
        if message.get("puzzle", self._puzzles) == self._puzzles:  # not meant for the one before
            self._ms = message.get("ms", 0.0)
            spots = tuple((int(row), int(column)) for row, column in message.get("spots", ()))
            gesture = Gesture(spots, message.get("piece"))
            brush = message.get("brush", "")
            stroke = message.get("stroke", object())
            self._handle(Request(message["action"], gesture, brush, self._ms, stroke))
        self._heard = message.get("ticket", "")
