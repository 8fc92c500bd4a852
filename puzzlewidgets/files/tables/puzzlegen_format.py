"""Batches saved by puzzlegen: the columns cubes, positions, colors and moves."""

import re
from string import ascii_uppercase
from typing import Any

from puzzlewidgets.core import Size, Spot
from puzzlewidgets.core.arguments import grid_size
from puzzlewidgets.core.text import EMPTY, place
from puzzlewidgets.files.tables.raw_table import RawTable, simplified

COLUMNS = ["cubes", "positions", "colors", "moves"]
_SPOT = r"[(\[]\s*(\d{1,4})\s*,\s*(\d{1,4})\s*[)\]]"
_NAME = r"""['"‘’“”]([^'"‘’“”]+)['"‘’“”]"""
_USUAL = {"black": "K", "brown": "N", "gray": "A", "grey": "A"}


def as_puzzles(sheet: RawTable, size: Size | None) -> RawTable:
    """The same rows as a puzzle table. The lists are matched by pattern, never evaluated."""
    titles = sheet.header or []
    names = [simplified(name) for name in titles]
    at = {name: names.index(name) for name in COLUMNS if name in names}
    boards = {}
    for number, cells in sheet.lines:
        cells += [None] * (len(names) - len(cells))
        try:
            boards[number] = _blocks(cells[at["positions"]], cells[at["colors"]])
        except ValueError as error:
            raise ValueError(f"Row {number}: {error}") from None
    size = None if size is None else grid_size(size, 30)
    squares = {number: _own_square(blocks, size) for number, blocks in boards.items()}
    spots = [spot for number, blocks in boards.items() if not squares[number] for spot in blocks]
    doubts = sheet.doubts
    if size is None and spots:
        size = max(row for row, _ in spots) + 1, max(column for _, column in spots) + 1
        doubts += (
            f"puzzlegen files do not store the grid size. Taking {size}, the smallest that fits; "
            "pass size=(rows, columns) if it was wider.",
        )
    letters = _letters([color for blocks in boards.values() for color in blocks.values()])
    kept = [i for i, name in enumerate(names) if name not in ("positions", "colors")]
    renamed = {"cubes": "blocks", "moves": "fewest"}
    lines = []
    for number, cells in sheet.lines:
        rows, columns = grid_size(squares[number] or size, 30)
        grid = [[EMPTY] * columns for _ in range(rows)]
        for (row, column), color in boards[number].items():
            if row >= rows or column >= columns:
                raise ValueError(f"Row {number}: {place((row, column))} is outside size={size}.")
            grid[row][column] = letters[color]
        text = "/".join(map("".join, grid))
        made = ["match3", text, "solved", f"{rows}x{columns}", len(set(boards[number].values()))]
        lines.append((number, [*made, *(cells[i] for i in kept), *cells[len(names) :]]))
    header = ["game", "puzzle", "status", "size", "colors"]
    header += [renamed.get(names[i], titles[i]) for i in kept]
    return RawTable(header, lines, sheet.decimal, doubts=doubts)


def _own_square(blocks: dict[Spot, str], size: Size | None) -> Size | None:
    """puzzlegen puts a board of one color on a square grid, one wider than its count of blocks."""
    side, (floor, right) = len(blocks) + 1, map(max, zip(*blocks, strict=True))
    on_the_usual_grid = size and floor == size[0] - 1 and right < size[1]
    own = len(set(blocks.values())) == 1 and right <= floor == side - 1 and not on_the_usual_grid
    return (side, side) if own else None


def _blocks(positions: Any, colors: Any) -> dict[Spot, str]:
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
        wishes = _USUAL.get(color, "") + color[:1].upper() + ascii_uppercase[::-1]
        free = [x for x in wishes if x in ascii_uppercase and x not in letters.values()]
        if not free:
            raise ValueError("The file uses more than 26 colors.")
        letters[color] = free[0]
    return letters
