"""A run as web/play_area.js shows it."""

from collections.abc import Sequence
from typing import TypedDict

from puzzlewidgets.core import Position
from puzzlewidgets.core.frames import Frame
from puzzlewidgets.core.words import plural
from puzzlewidgets.drawing.scene_json import Json, frame_json, gesture_json
from puzzlewidgets.play.run import Run
from puzzlewidgets.table.levels import Level

NEXT_PIECES = "Next pieces"  # the button that opens a finished board in the editor


class HowTo(TypedDict):
    """How to work a board, in two wordings. The browser shows the one that suits its screen."""

    mouse: str
    touch: str


PLACE_PIECES = HowTo(
    mouse="Drag a piece to the board, or click it and then a cell. "
    "Or press N to take a piece, move it with the arrow keys, and press Enter to place it.",
    touch="Drag a piece to the board, or tap it and then a cell.",
)
DRAG_BLOCKS = HowTo(
    mouse="Drag a block, or click it and then its neighbour. Or use the arrow keys to choose a "
    "block, press Enter to pick it up, then press an arrow to move it.",
    touch="Drag a block, or tap it and then its neighbour.",
)
TAP_CELLS = HowTo(
    mouse="Click a cell. Or use the arrow keys to choose one, then press Enter.",
    touch="Tap a cell.",
)


def play_area_state(run: Run, frames: Sequence[Frame]) -> Json:
    """The frames to animate, and what a hand may do once they have settled."""
    position = run.position
    moves = position.moves() if frames[-1].scene.tray else ()  # only pieces have a ghost
    return {
        "mode": mode_of(run.start),
        "rules": run.start.instructions(),
        "frames": [frame_json(frame) for frame in frames],
        "legal": [gesture_json(position.gesture(move)) for move in moves],
        "movable": [gesture_json(gesture) for gesture in run.placed],
    }


def mode_of(position: Position) -> str:
    """Whether its moves are made by a "drag" from cell to cell, or by a "tap"."""
    if position.scene().tray:
        return "tap"
    if any(len(position.gesture(move).spots) == 2 for move in position.moves()):
        return "drag"
    return "tap"


def how_to_move(position: Position) -> HowTo:
    if position.scene().tray:
        return PLACE_PIECES
    if mode_of(position) == "drag":
        return DRAG_BLOCKS
    return TAP_CELLS


def awaits_pieces(position: Position) -> bool:
    """Whether its pieces are all placed, in a game where the player can pick more."""
    return not position.scene().tray and bool(position.spare_pieces())


def progress(runs: Sequence[Run], number: int, best: int | None, level: Level | None) -> str:
    """The line above the board, such as "Puzzle 1 of 5. Moves: 2 of 4"."""
    run = runs[number]
    text = f"Moves: {len(run.moves)}"
    if run.max_moves is not None:
        text += f" of {run.max_moves}"
    if best:
        text += f". Best possible: {best}"
    if level:
        text = f"Chapter {level.chapter}, puzzle {level.number}. {text}"
    elif len(runs) > 1:
        text = f"Puzzle {number + 1} of {len(runs)}. {text}"
    return text


def standing(run: Run) -> tuple[str, str]:
    """The kind and text of a status line that has no solver to ask."""
    if run.position.solved:
        return "won", f"Solved in {plural(len(run.moves), 'move')}."
    stuck = run.left == 0 or not run.position.moves()
    return "note", "No moves are left." if stuck else "Your move."
