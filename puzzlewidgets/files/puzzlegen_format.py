"""Batches saved by puzzlegen: the columns cubes, positions, colors and moves."""

import re
import warnings
from string import ascii_uppercase
from typing import Any

from puzzlewidgets.core import Size, Spot
from puzzlewidgets.core.arguments import grid_size
from puzzlewidgets.core.text import EMPTY, place
from puzzlewidgets.files.sheet import Sheet, simplified

COLUMNS = ["cubes", "positions", "colors", "moves"]
_SPOT = r"[(\[]\s*(\d{1,4})\s*,\s*(\d{1,4})\s*[)\]]"
_NAME = r"""['"‘’“”]([^'"‘’“”]+)['"‘’“”]"""
_USUAL = {"black": "K", "brown": "N", "gray": "A", "grey": "A"}


def as_puzzles(sheet: Sheet, size: Size | None) -> Sheet:
    """The same rows as a puzzle table. The lists are matched by pattern, never evaluated."""
    names = [simplified(name) for name in sheet.header]
    at = {name: names.index(name) for name in COLUMNS if name in names}
    boards = {}
    for number, cells in sheet.lines:
        cells += [None] * (len(names) - len(cells))
        try:
            boards[number] = _blocks(cells[at["positions"]], cells[at["colors"]])
        except ValueError as error:
            raise ValueError(f"Row {number}: {error}") from None
    spots = [spot for blocks in boards.values() for spot in blocks]
    if size is None and spots:
        size = max(row for row, _ in spots) + 1, max(column for _, column in spots) + 1
        warnings.warn(
            f"puzzlegen files do not store the grid size. Taking {size}, the smallest that fits; "
            "pass size=(rows, columns) if it was wider.",
            stacklevel=4,
        )
    rows, columns = grid_size(size or (1, 1), 30)
    letters = _letters([color for blocks in boards.values() for color in blocks.values()])
    kept = [i for i, name in enumerate(names) if name not in ("positions", "colors")]
    renamed = {"cubes": "blocks", "moves": "fewest"}
    lines = []
    for number, cells in sheet.lines:
        grid = [[EMPTY] * columns for _ in range(rows)]
        for (row, column), color in boards[number].items():
            if row >= rows or column >= columns:
                raise ValueError(f"Row {number}: {place((row, column))} is outside size={size}.")
            grid[row][column] = letters[color]
        text = "/".join(map("".join, grid))
        made = ["match3", text, "solved", f"{rows}x{columns}", len(set(boards[number].values()))]
        lines.append((number, [*made, *(cells[i] for i in kept), *cells[len(names) :]]))
    header = ["game", "puzzle", "status", "size", "colors"]
    return Sheet(
        header + [renamed.get(names[i], sheet.header[i]) for i in kept], lines, sheet.decimal
    )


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
