"""Pieces as sorted tuples of spots."""

from collections.abc import Iterable, Sequence

from puzzlewidgets.core.scene import Size, Spot
from puzzlewidgets.core.text import EMPTY

Shape = tuple[Spot, ...]


def spots_of(rows: Sequence[str], character: str) -> Shape:
    return tuple((r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == character)


def shifted(spots: Iterable[Spot], down: int, across: int) -> Shape:
    return tuple((row + down, column + across) for row, column in spots)


def cornered(spots: Iterable[Spot]) -> Shape:
    """The same shape, sorted and pushed up against row 0 and column 0."""
    spots = sorted(spots)
    return shifted(spots, -spots[0][0], -min(column for _, column in spots))


def span(shape: Shape) -> Size:
    """The rows and columns that a cornered shape takes up."""
    return shape[-1][0] + 1, max(column for _, column in shape) + 1


def turnings(spots: Iterable[Spot]) -> list[Shape]:
    """A shape in all eight ways to turn and flip it, repeats included."""
    ways, spots = [], list(spots)
    for _ in range(4):
        spots = [(column, -row) for row, column in spots]
        ways += [cornered(spots), cornered((row, -column) for row, column in spots)]
    return ways


def orientations(shape: Shape) -> list[Shape]:
    return sorted(set(turnings(shape)))


def drawn(spots: Iterable[Spot], size: Size) -> str:
    """Text with "#" at these spots."""
    filled, (rows, columns) = set(spots), map(range, size)
    return "/".join("".join("#" if (r, c) in filled else EMPTY for c in columns) for r in rows)
