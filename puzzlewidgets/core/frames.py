"""Moves as frames to step through, in which each block keeps its id from move to move."""

from dataclasses import replace
from typing import Any, NamedTuple

from puzzlewidgets.core.position import Position
from puzzlewidgets.core.result import Result
from puzzlewidgets.core.scene import Scene


class Frame(NamedTuple):
    scene: Scene
    settled: Position  # the last settled position up to this frame
    move: int  # which move it belongs to; 0 is the start


def opening(position: Position, caption: str = "") -> Frame:
    return Frame(position.scene().captioned(caption), position, 0)


def follow(last: Frame, move: Any) -> list[Frame]:
    """The frames of `move`, played from the settled frame `last`."""
    before = last.settled
    number = last.move + 1
    shown = {cell.spot: cell.id for cell in last.scene.cells}
    ids = {cell.id: shown[cell.spot] for cell in before.scene().cells}
    frames = []
    for scene in before.frames(move):
        cells = tuple(c._replace(id=ids.get(c.id, f"{c.id}@{number}")) for c in scene.cells)
        frames.append(Frame(replace(scene, cells=cells), before, number))
    frames[-1] = frames[-1]._replace(settled=before.play(move))
    return frames


def solution_frames(result: Result) -> list[Frame]:
    """Every frame of a result's solution. Without one, the start and what is wrong with it."""
    start = result.start.scene().marked(result.spots, "problem")
    frames = [Frame(start.captioned("The start." if result.moves else ""), result.start, 0)]
    moves, note = result.start.showing_order(result.moves)
    for move in moves:
        frames += follow(frames[-1], move)
    if note:
        for end in 0, -1:  # a stepper opens on the first frame or the last
            scene = frames[end].scene
            frames[end] = frames[end]._replace(scene=scene.captioned(f"{scene.caption} {note}"))
    return frames
