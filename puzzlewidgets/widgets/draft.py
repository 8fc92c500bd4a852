"""A board being drawn, which need not be legal yet."""

import re
from collections.abc import Mapping

from puzzlewidgets.core import Cell, Look, Position, Scene, Size, Spot
from puzzlewidgets.core.text import EMPTY, read_grid

LARGEST = 30


class Draft:
    """The grid that a puzzle's text starts with. Whatever follows it, such as pieces, is kept.

    Cells are held by their place from the bottom left, and outlast a resize that hides them.
    """

    size: Size

    def __init__(self, position: Position, brushes: Mapping[str, Look]) -> None:
        self._brushes, self._style = brushes, position.scene().style
        self.write(str(position))

    def write(self, text: str, *, grid_only: bool = False) -> None:
        """Take over a puzzle's text. Text that is no grid raises InvalidPuzzle."""
        first, rest = re.findall(r"(?s)^\s*(.*?)(?:(?<=[^\s/])[ \t]+([^\s/].*))?$", text)[0]
        if grid_only:
            first, rest = text, ""
        allowed = "".join({EMPTY, *self._brushes, *filter(str.isalpha, first.upper())})
        rows = read_grid(first, allowed=allowed, expected="the game's characters", most=LARGEST)
        self._rest, self.size = rest.strip(), (len(rows), len(rows[0]))
        self._cells = {
            (-1 - r, c): x for r, row in enumerate(rows[::-1]) for c, x in enumerate(row)
        }

    def paint(self, spot: Spot, character: str) -> None:
        self._cells[spot[0] - self.size[0], spot[1]] = character

    def clear(self) -> None:
        self._cells = {}

    def _rows(self) -> list[str]:
        rows, columns = self.size
        return [
            "".join(self._cells.get((row, column), EMPTY) for column in range(columns))
            for row in range(-rows, 0)
        ]

    def __str__(self) -> str:
        return f"{'/'.join(self._rows())} {self._rest}".strip()

    def scene(self) -> Scene:
        cells = tuple(
            Cell(f"{r},{c}", (r, c), self._brushes.get(x) or Look("grey", x, x))
            for r, row in enumerate(self._rows())
            for c, x in enumerate(row)
            if x != EMPTY
        )
        return Scene(self.size, cells, style=self._style)
