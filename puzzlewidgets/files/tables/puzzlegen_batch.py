"""Batches saved by puzzlegen: the columns cubes, positions, colors and moves."""

import re
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

from puzzlewidgets.core import Size, Spot
from puzzlewidgets.core.arguments import grid_size
from puzzlewidgets.core.text import EMPTY, place
from puzzlewidgets.files.tables.raw_table import RawTable, simplified

COLUMNS = ["cubes", "positions", "colors", "moves"]
_RENAMED = {"cubes": "blocks", "moves": "fewest"}
_LONGEST_SIDE = 30
_SPOT = r"[(\[]\s*(\d{1,4})\s*,\s*(\d{1,4})\s*[)\]]"
_NAME = r"""['"‘’“”]([^'"‘’“”]+)['"‘’“”]"""
_USUAL_LETTERS = {"black": "K", "brown": "N", "gray": "A", "grey": "A"}

BlockColors = dict[Spot, str]  # each block's color


def with_puzzles(raw: RawTable, size: Size | None) -> RawTable:
    """The same rows as a puzzle table. The lists are matched by pattern, never evaluated."""
    titles = raw.header or []
    names = [simplified(title) for title in titles]
    boards = {}  # by row number
    for number, cells in raw.rows:
        cells += [None] * (len(names) - len(cells))
        try:
            boards[number] = _blocks(cells[names.index("positions")], cells[names.index("colors")])
        except ValueError as error:
            raise ValueError(f"Row {number}: {error}") from None

    if size is not None:
        size = grid_size(size, _LONGEST_SIDE)
    squares = {number: _own_square(blocks, size) for number, blocks in boards.items()}
    on_one_grid = [blocks for number, blocks in boards.items() if not squares[number]]
    doubts = raw.doubts
    if size is None and on_one_grid:
        size = _smallest_grid(spot for blocks in on_one_grid for spot in blocks)
        doubts += (
            f"puzzlegen files do not store the grid size. Taking {size}, the smallest that fits; "
            "pass size=(rows, columns) if it was wider.",
        )

    letters = _letters([color for blocks in boards.values() for color in blocks.values()])
    kept = [i for i, name in enumerate(names) if name not in ("positions", "colors")]
    header = ["game", "puzzle", "status", "size", "colors"]
    header += [_RENAMED.get(names[i], titles[i]) for i in kept]
    rows = []
    for number, cells in raw.rows:
        height, width = grid_size(squares[number] or size, _LONGEST_SIDE)
        grid = [[EMPTY] * width for _ in range(height)]
        for (row, column), color in boards[number].items():
            if row >= height or column >= width:
                raise ValueError(f"Row {number}: {place((row, column))} is outside size={size}.")
            grid[row][column] = letters[color]
        text = "/".join(map("".join, grid))
        colors = len(set(boards[number].values()))
        made = ["match3", text, "solved", f"{height}x{width}", colors]
        rows.append((number, made + [cells[i] for i in kept] + cells[len(names) :]))
    return RawTable(header, rows, raw.decimal, doubts=doubts)


def _smallest_grid(spots: Iterable[Spot]) -> Size:
    rows, columns = zip(*spots, strict=True)
    return max(rows) + 1, max(columns) + 1


def _own_square(blocks: BlockColors, size: Size | None) -> Size | None:
    """puzzlegen puts a board of one color on a square grid, one wider than its count of blocks."""
    height, width = _smallest_grid(blocks)
    if size and height == size[0] and width <= size[1]:  # it stands on the given grid's floor
        return None
    side = len(blocks) + 1
    if len(set(blocks.values())) == 1 and height == side and width <= side:
        return side, side
    return None


def _blocks(positions: Any, colors: Any) -> BlockColors:
    spots = [(int(row), int(column)) for row, column in _listed(positions, _SPOT, "positions")]
    names = [name.strip().lower() for name in _listed(colors, _NAME, "colors")]
    if not len(set(spots)) == len(spots) == len(names):
        raise ValueError(f"{len(set(spots))} different positions do not match {len(names)} colors.")
    return dict(zip(spots, names, strict=True))


def _listed(cell: Any, item: str, column: str) -> list[Any]:
    if not re.fullmatch(rf"\s*\[\s*{item}(\s*,\s*{item})*\s*\]\s*", str(cell)):
        raise ValueError(f"{column} is not a plain list: {str(cell)[:60]!r}.")
    return re.findall(item, str(cell))


def _letters(colors: list[str]) -> dict[str, str]:
    """A letter for each color: its initial, where that is free."""
    letters: dict[str, str] = {}
    for color in sorted(set(colors)):
        wishes = _USUAL_LETTERS.get(color, "") + color[:1].upper() + ascii_uppercase[::-1]
        free = [x for x in wishes if x in ascii_uppercase and x not in letters.values()]
        if not free:
            raise ValueError("The file uses more than 26 colors.")
        letters[color] = free[0]
    return letters
