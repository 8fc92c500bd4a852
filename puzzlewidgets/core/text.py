"""The text form of a grid: rows from the top, joined by "/", with "." for an empty cell."""

import re
from collections.abc import Iterable
from string import ascii_letters

from puzzlewidgets.core.scene import Spot

EMPTY = "."


class InvalidPuzzle(ValueError):
    """Text that is no legal position. `spots` are the cells at fault, for an editor to mark."""

    def __init__(self, message: str, spots: Iterable[Spot] = ()) -> None:
        super().__init__(message)
        self.spots = tuple(sorted(spots))


def place(spot: Spot) -> str:
    return f"row {spot[0]}, column {spot[1]}"


def read_grid(text: str, *, allowed: str, expected: str, most: int = 30) -> list[str]:
    """The rows of a rectangle of `allowed` characters, in upper case.

    Rows may also come one to a line. `expected` describes the characters for an error message.
    """
    if not isinstance(text, str):
        raise TypeError(f"A puzzle's text must be a str, but got {type(text).__name__}.")
    rows = [row.strip() for row in re.split(r"/[ \t\r]*\n|/|\r\n?|\n", text.strip())]
    if not any(rows):
        raise InvalidPuzzle('The text is empty. Write rows from the top, joined by "/".')
    width = len(rows[0])
    if len(rows) > most or width > most:
        raise InvalidPuzzle(f"The grid is {len(rows)}×{width}, past the limit of {most}×{most}.")
    for r, row in enumerate(rows):
        for c, character in enumerate(row[: most + 1]):
            if (character.upper() if character in ascii_letters else character) not in allowed:
                raise InvalidPuzzle(
                    f"{character!r} at {place((r, c))} is not allowed. Use {expected}.", [(r, c)]
                )
        if len(row) != width:
            raise InvalidPuzzle(
                f"Rows differ in length: row {r} has {len(row)} columns, but row 0 has {width}. "
                f'Fill empty cells with "{EMPTY}".'
            )
    return [row.upper() for row in rows]
