"""Read the shapes of pieces from what people type."""

from typing import Any

from puzzlewidgets.core.printed import holds_lists, printed_list
from puzzlewidgets.core.shapes import Shape, cornered, spots_of
from puzzlewidgets.core.text import EMPTY, InvalidPuzzle, read_grid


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
    if not (spots := spots_of(rows, "#")):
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
    for item in typed:
        if isinstance(item, str):
            if "/" in item.strip().rstrip("/") or "\n" in item.strip():
                return list(typed)
        elif hasattr(item, "__len__") and any(
            len(row.strip()) > 1 and not row.isdecimal()
            if isinstance(row, str)
            else hasattr(row, "__len__")
            for row in item
        ):
            return list(typed)
    return None


def _is_printed_grid(item: Any) -> bool:
    """Whether it is a grid's text, a list of its rows' texts, or a list of lists of cells."""
    if not isinstance(item, list):
        return isinstance(item, str)
    if all(isinstance(row, str) for row in item):
        return True
    return all(isinstance(row, list) and not holds_lists(row) for row in item)
