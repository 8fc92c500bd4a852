"""The geometry of a case: its cells, and the ways that a shape can lie among them.

A flat cell is (row, column). In a pyramid it is (layer, row, column), with layer 0 at the top, and
the ball at (k, r, c) rests on (k + 1, r or r + 1, c or c + 1).
"""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import product
from math import isqrt
from operator import add, sub
from string import ascii_uppercase

from puzzlewidgets.core import Size
from puzzlewidgets.core.shapes import Shape, orientations
from puzzlewidgets.core.text import EMPTY, place

OUTSIDE = "#"
LAYER_BREAK = "|"
LAYERS = 5

Point = tuple[int, ...]
Points = tuple[Point, ...]
Planes = tuple[tuple[str, Point, Point], ...]  # a name, and the two steps along a piece's sides

FLAT: Planes = (("", (1, 0), (0, 1)),)
STACKED: Planes = (
    ("flat", (0, 1, 0), (0, 0, 1)),
    ("standing ↘", (1, 0, 0), (1, 1, 1)),  # along that diagonal, seen from above
    ("standing ↙", (1, 0, 1), (1, 1, 0)),
)
_EMPTIED = str.maketrans(ascii_uppercase, EMPTY * len(ascii_uppercase))


class Outline:
    """The cells of an empty case. Get one from `outline_of`."""

    def __init__(self, text: str) -> None:
        layers = [layer.split("/") for layer in text.split(LAYER_BREAK)]
        self.layers = len(layers)
        self.stacked = len(layers) > 1
        self.planes = STACKED if self.stacked else FLAT
        self.size = len(layers[-1]), len(layers[-1][0])
        cells = (
            (k, r, c) if self.stacked else (r, c)
            for k, rows in enumerate(layers)
            for r, row in enumerate(rows)
            for c, character in enumerate(row)
            if character == EMPTY
        )
        offsets = (i for i, character in enumerate(text) if character == EMPTY)
        self.cells: dict[Point, int] = dict(zip(cells, offsets, strict=True))  # its place in a text

    def holding(self, text: str, character: str) -> Points:
        """The cells where a case's text has this character, in sorted order."""
        return tuple(cell for cell, offset in self.cells.items() if text[offset] == character)

    def floating(self, text: str) -> set[str]:
        """The pieces in a pyramid's text that have a ball over an empty cell."""
        return {text[upper] for lower, upper in self._supports if text[lower] == EMPTY} - {EMPTY}

    @cached_property
    def _supports(self) -> list[tuple[int, int]]:
        """The offsets of each cell, and of one that rests on it."""
        return [(self.cells[cell], upper) for cell in self.cells for upper in self._above(cell)]

    def resting_on(self, text: str, cell: Point) -> list[str]:
        """The letter of each ball in a pyramid's text that rests on this cell."""
        return [text[upper] for upper in self._above(cell) if text[upper] != EMPTY]

    def _above(self, cell: Point) -> list[int]:
        k, r, c = cell
        above = [(k - 1, r - i, c - j) for i in (0, 1) for j in (0, 1)]
        return [self.cells[upper] for upper in above if upper in self.cells]

    def fits(self, shape: Shape) -> list[Points]:
        """Every set of cells that a shape can cover."""
        every = (
            tuple([tuple(map(add, first, step)) for step in pose])
            for pose in poses(shape, self.planes)
            for first in self.cells
        )
        return [cells for cells in every if all(map(self.cells.__contains__, cells))]

    @cached_property
    def symmetries(self) -> list[dict[Point, Point]]:
        """Where each cell goes, for each way to turn or mirror the outline onto itself."""

        def moved(cell: Point, swap: bool, up: bool, back: bool) -> Point:
            *layer, row, column = cell
            rows, columns = (layer[0] + 1, layer[0] + 1) if layer else self.size
            if up:
                row = rows - 1 - row
            if back:
                column = columns - 1 - column
            return (*layer, column, row) if swap else (*layer, row, column)

        ways = product((False, True), repeat=3)
        every = ({cell: moved(cell, *way) for cell in self.cells} for way in ways)
        return [goes for goes in every if {*goes.values()} == {*goes}]

    def where(self, cell: Point) -> str:
        *layer, row, column = cell
        if layer:
            return f"{place((row, column))} of the {self.layer_name(layer[0])}"
        return place((row, column))

    def layer_name(self, layer: int) -> str:
        names = {0: "top", self.layers - 1: "base"}
        return names.get(layer, f"{layer + 1}×{layer + 1} layer")


outline_of = lru_cache(maxsize=64)(Outline)


def emptied(text: str) -> str:
    return text.translate(_EMPTIED)


def pose_of(cells: Iterable[Point]) -> Points:
    """Cells as steps from the first of them: the same wherever a piece is slid to."""
    cells = sorted(cells)
    return tuple([tuple(map(sub, cell, cells[0])) for cell in cells])


@lru_cache(maxsize=256)
def poses(shape: Shape, planes: Planes) -> dict[Points, str]:
    """Each way to turn a shape, and its name if there are several planes."""
    found: dict[Points, str] = {}
    for plane, down, across in planes:
        for number, turned in enumerate(orientations(shape), 1):
            steps = list(zip(down, across, strict=True))
            cells = (tuple(r * d + c * a for d, a in steps) for r, c in turned)
            found.setdefault(pose_of(cells), f"{plane} {number}" if plane else "")
    return found


def around(cells: Iterable[Point], planes: Planes) -> set[Point]:
    """All that touches these cells, inside the outline or not."""
    return set().union(*(_touching(cell, planes) for cell in cells))


@cache
def _touching(cell: Point, planes: Planes) -> set[Point]:
    steps = (step for _, *sides in planes for step in sides)
    return {tuple(map(way, cell, step)) for step in steps for way in (add, sub)}


def parts(cells: Iterable[Point], planes: Planes) -> list[Points]:
    """The groups of cells that touch."""
    rest = set(cells)
    found = []
    while rest:
        part = [min(rest)]
        rest.remove(part[0])
        for cell in part:
            touching = rest & _touching(cell, planes)
            rest -= touching
            part += touching
        found.append(tuple(sorted(part)))
    return found


def rectangle(size: Size) -> str:
    return "/".join([EMPTY * size[1]] * size[0])


def squarest(cells: int) -> Size:
    """The rectangle of this many cells that is nearest to a square."""
    rows = max(rows for rows in range(1, isqrt(cells) + 1) if cells % rows == 0)
    return rows, cells // rows


NAMED = {
    "pyramid": LAYER_BREAK.join(rectangle((side, side)) for side in range(1, LAYERS + 1)),
    "triangle": "/".join((EMPTY * width).ljust(10, OUTSIDE) for width in range(1, 11)),
}


def named_outlines(cells: int) -> dict[str, str]:
    """The text of each outline that has a name, given the cells of the kit."""
    return {"rectangle": rectangle(squarest(cells))} | NAMED
