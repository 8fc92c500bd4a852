"""What one call of a student's function was seen to do."""

import dis
from collections import deque
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any

from puzzlewidgets.core import Position
from puzzlewidgets.lesson.search_recorder import code_of
from puzzlewidgets.match3 import Board

Play = tuple[Position, Any]  # a board, and a move from it

OTHER_BOARD = "Use the board that your function is given, not one from another cell."


class Call:
    """Give `on_call` each frame as it starts."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.code = code_of(function)
        self.plays: list[Play] = []
        self._frame: FrameType | None = None  # the outermost one, if it recurses

    def on_call(self, frame: FrameType) -> None:
        if frame.f_code is Board.play.__code__:
            arguments = frame.f_locals
            self.plays.append((arguments["self"], arguments["move"]))
        elif frame.f_code is self.code and self._frame is None:
            self._frame = frame

    def unplayed(self, boards: Iterable[Position]) -> list[Play]:
        """The moves of these boards that it never played."""
        return [play for play in plays_from(boards) if play not in self.plays]

    def returned_inside_loop(self) -> bool:
        """Whether its last instruction lies in the body of a `for` loop."""
        if self._frame is None:
            return False
        loops = [step for step in dis.get_instructions(self.code) if step.opname == "FOR_ITER"]
        return any(loop.offset < self._frame.f_lasti < loop.argval for loop in loops)

    def queues(self) -> dict[str, list[Position]]:
        """The boards left in each of its deques, or if it has none, its lists. By their names."""
        variables = self._frame.f_locals if self._frame else {}
        has_deque = any(isinstance(value, deque) for value in variables.values())
        kind = deque if has_deque else list
        return {name: _boards_in(x) for name, x in variables.items() if isinstance(x, kind)}


def plays_from(boards: Iterable[Position]) -> list[Play]:
    return [(board, move) for board in boards for move in board.moves()]


def _boards_in(queue: Iterable[Any]) -> list[Position]:
    """A queue's items are boards, or records that hold one."""
    boards = []
    for item in queue:
        parts = item if isinstance(item, tuple | list) else [item]
        boards += [part for part in parts if isinstance(part, Position)]
    return boards
