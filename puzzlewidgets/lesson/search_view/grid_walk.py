"""Tell when a puzzle is one block's walk over a fixed grid, so that a search can flood it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from puzzlewidgets.core import Cell, Position, Scene, Spot


class GridWalk(NamedTuple):
    ground: Scene  # the first position's scene, without the walker
    spots: list[Spot]  # where the walker stands in each position


def walk(positions: Sequence[Position]) -> GridWalk | None:
    """None unless one block's spot is all that tells the positions apart."""
    start = positions[0].scene()
    counts = Counter(cell.look for cell in start.cells)
    for walker in (cell for cell in start.cells if counts[cell.look] == 1):
        if spots := _spots(positions, start, walker):
            ground = replace(start, cells=tuple(cell for cell in start.cells if cell != walker))
            return GridWalk(ground, [spots[position] for position in positions])
    return None


def _spots(
    positions: Sequence[Position], start: Scene, walker: Cell
) -> dict[Position, Spot] | None:
    ground = {(cell.spot, cell.look) for cell in start.cells if cell != walker}
    spots: dict[Position, Spot] = {}
    taken: set[Spot] = set()
    for position in positions:
        if position not in spots:
            cells = position.scene().cells
            here = [cell.spot for cell in cells if cell.look == walker.look]
            others = {(cell.spot, cell.look) for cell in cells if cell.look != walker.look}
            # It may hide what it stands on, and so uncover something where it began.
            changed = {spot for spot, _ in others ^ ground} - {*here, walker.spot}
            if len(here) != 1 or changed or here[0] in taken:
                return None
            spots[position] = here[0]
            taken.add(here[0])
    return spots if len(spots) > 2 else None  # two blocks that trade places are no walk
