"""The rules of Kanoodle, in plain Python. This file is the truth; the kernel is held to it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from puzzlewidgets.core import Cell, Gesture, Piece, Position, Scene, Spot
from puzzlewidgets.core.shapes import Shape, cornered, shifted, spots_of
from puzzlewidgets.core.text import EMPTY, place
from puzzlewidgets.kanoodle.pieces import LETTERS, LOOKS, ORIENTATIONS, SHAPES

OUTSIDE = "#"
_EMPTIED = str.maketrans(LETTERS, EMPTY * len(LETTERS))


class Placement(NamedTuple):
    """A piece, and the spots that it covers, in sorted order."""

    piece: str
    spots: Shape

    def __str__(self) -> str:
        return "-".join([self.piece, *(f"r{row}c{column}" for row, column in self.spots)])


@dataclass(frozen=True, slots=True, repr=False)
class Case(Position[Placement]):
    """The case, with a letter wherever a piece lies. Make one with `parse` or `shake`."""

    text: str

    game = "kanoodle"

    @property
    def rows(self) -> list[str]:
        return self.text.split("/")

    @property
    def unused(self) -> list[str]:
        return [letter for letter in LETTERS if letter not in self.text]

    @property
    def outline(self) -> str:
        """The text of this case with no piece in it."""
        return self.text.translate(_EMPTIED)

    @property
    def solved(self) -> bool:
        return EMPTY not in self.text

    def moves(self) -> list[Placement]:
        """Every way to lay an unused piece on empty cells."""
        free = set(spots_of(self.rows, EMPTY))
        ways = placements(self.outline)
        return [way for letter in self.unused for way in ways[letter] if free.issuperset(way.spots)]

    def play(self, move: Placement) -> "Case":
        piece, spots = self._legal(move)
        rows = [list(row) for row in self.rows]
        for row, column in spots:
            rows[row][column] = piece
        return Case("/".join(map("".join, rows)))

    def _legal(self, move: Placement) -> Placement:
        try:
            piece, spots = move
            right_shape = cornered(spots) in ORIENTATIONS[piece]
        except (LookupError, TypeError, ValueError):
            raise ValueError(f"{move!r} is not a move. Take one from case.moves().") from None
        if not right_shape:
            raise ValueError(f"That is not the shape of {LOOKS[piece].name}.")
        if piece in self.text:
            raise ValueError(f"Piece {piece} is already in the case.")
        for spot in spots:
            if (found := self._at(spot)) != EMPTY:
                trouble = "stick out of the case" if found == OUTSIDE else f"overlap {found}"
                raise ValueError(f"Piece {piece} would {trouble} at {place(spot)}.")
        return Placement(piece, tuple(sorted(spots)))

    def _at(self, spot: Spot) -> str:
        (row, column), rows = spot, self.rows
        return rows[row][column] if 0 <= row < len(rows) and 0 <= column < len(rows[0]) else OUTSIDE

    def lower_bound(self) -> float:
        return len(self.unused)

    def __str__(self) -> str:
        return self.text

    def gesture(self, move: Placement) -> Gesture:
        return Gesture(move.spots, move.piece)

    def move_for(self, gesture: Gesture) -> Placement:
        return self._legal(Placement(gesture.piece or "", gesture.spots))

    def scene(self) -> Scene:
        rows = self.rows
        cells = tuple(
            Cell(f"{letter}{r},{c}", (r, c), LOOKS[letter])
            for r, row in enumerate(rows)
            for c, letter in enumerate(row)
            if letter in LOOKS
        )
        tray = tuple(Piece(x, SHAPES[x], LOOKS[x], turns=True) for x in self.unused)
        size = len(rows), len(rows[0])
        return Scene(size, cells, tray, holes=spots_of(rows, OUTSIDE), style="beads")

    def frames(self, move: Placement) -> list[Scene]:
        caption = f"Place {LOOKS[move.piece].name} at {place(move.spots[0])}."
        return [self.play(move).scene().captioned(caption)]


@lru_cache(maxsize=16)
def placements(outline: str) -> dict[str, list[Placement]]:
    """Every way to lay each piece in an empty outline."""
    cells = spots_of(outline.split("/"), EMPTY)
    inside = set(cells)
    return {
        letter: [
            Placement(letter, spots)
            for shape in shapes
            for row, column in cells
            if inside.issuperset(spots := shifted(shape, row, column - shape[0][1]))
        ]
        for letter, shapes in ORIENTATIONS.items()
    }
