"""The shapes of pieces, as sorted tuples of spots, and as the text that people type."""

from collections.abc import Iterable, Sequence
from typing import Any

from puzzlewidgets.core.printed import holds_lists, printed_list
from puzzlewidgets.core.scene import Size, Spot
from puzzlewidgets.core.text import EMPTY, InvalidPuzzle, read_grid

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
    ways = []
    for _ in range(4):
        spots = [(column, -row) for row, column in spots]
        ways += [cornered(spots), cornered((row, -column) for row, column in spots)]
    return ways


def orientations(shape: Shape) -> list[Shape]:
    return sorted(set(turnings(shape)))


def drawn(spots: Iterable[Spot], size: Size) -> str:
    """Text with "#" at these spots."""
    filled = set(spots)
    rows, columns = map(range, size)
    return "/".join("".join("#" if (r, c) in filled else EMPTY for c in columns) for r in rows)


def read_blocks(typed: Any, most: int = 30) -> list[str]:
    """The rows of a grid of "#" and ".", which may also be typed with 1 or X for a block."""
    expected = f'"#" for a block and "{EMPTY}" for an empty cell'
    aliases = dict.fromkeys("1X", "#")
    return read_grid(typed, allowed="#" + EMPTY, expected=expected, most=most, aliases=aliases)


def read_shape(typed: Any, name: str) -> Shape:
    """The shape drawn in a grid. An error begins with its `name`, such as "Piece 2"."""
    try:
        rows = read_blocks(typed)
    except (InvalidPuzzle, TypeError) as error:
        raise InvalidPuzzle(f"{name}: {error}") from None
    spots = spots_of(rows, "#")
    if not spots:
        raise InvalidPuzzle(f'{name} ({"/".join(rows)}) is empty. Draw its cells with "#".')
    return cornered(spots)


def listed_grids(typed: Any) -> list[Any] | None:
    """The grids in a list of several. None if it is anything else, such as one grid's rows.

    The list may also be text, as Python prints it.
    """
    if isinstance(typed, str):
        typed = printed_list(typed)
        if typed and not all(map(_is_printed_grid, typed)):
            return None  # only the lines of the text can tell where each grid ends
    if not isinstance(typed, list | tuple):
        return None
    return list(typed) if any(map(_is_whole_grid, typed)) else None


def _is_whole_grid(item: Any) -> bool:
    """Whether an item of a list is more than one row."""
    if isinstance(item, str):
        return "/" in item.strip().rstrip("/") or "\n" in item.strip()
    return hasattr(item, "__len__") and any(map(_is_whole_row, item))


def _is_whole_row(item: Any) -> bool:
    """Whether it is more than one cell."""
    if isinstance(item, str):
        return len(item.strip()) > 1 and not item.isdecimal()
    return hasattr(item, "__len__")


def _is_printed_grid(item: Any) -> bool:
    """Whether it is a grid's text, a list of its rows' texts, or a list of lists of cells."""
    if not isinstance(item, list):
        return isinstance(item, str)
    if all(isinstance(row, str) for row in item):
        return True
    return all(isinstance(row, list) and not holds_lists(row) for row in item)
