"""Read a board from text."""

import re
from string import ascii_uppercase
from typing import Any

from puzzlewidgets.core import InvalidPuzzle, read_grid
from puzzlewidgets.core.parameters import given_rules
from puzzlewidgets.core.text import EMPTY, place, tidy
from puzzlewidgets.match3.parameters import NUMBERS, PARAMETERS
from puzzlewidgets.match3.rules import MAX_SIDE, Board, runs
from puzzlewidgets.match3.scenes import LETTERS

DIGITS = {str(number): letter for number, letter in enumerate(LETTERS, 1)}


def parse(
    text: Any, *, vertical: bool | None = None, run: int | None = None, **unknown: Any
) -> Board:
    """Read a match-3 board from text.

    Parameters
    ----------
    text : str, list of rows or array
        The rows from the top, joined by "/" or one to a line. A letter is a block of that color,
        and "." is an empty cell. Numbers work too: 0 is empty, and 1, 2, 3 are R, B, G.
        Rules may follow the grid, as in "RB/BR vertical=true".
    vertical : bool, optional
        Whether a block may also swap with the one above it. By default, what the text says, or no.
    run : int, optional
        How many blocks of one color it takes to clear. By default, what the text says, or 3.
    **unknown
        Any other keyword is an error.

    Returns
    -------
    Board

    Raises
    ------
    core.InvalidPuzzle
        If the text is not a grid, a block floats, or a run is already made.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> board = match3.parse("..B/RRB")
    >>> board.size
    (2, 3)
    >>> print(match3.parse([[0, 0, 2], [1, 1, 2]], vertical=True))
    ..B/RRB vertical=true
    """
    if isinstance(text, str):
        text = tidy(text)
    text, rules = PARAMETERS.read_rules(text, given_rules(vertical=vertical, run=run) | unknown)
    lettered = isinstance(text, str) and _has_letters(text)  # then a digit is a slip
    expected = f'a letter for a block and "{EMPTY}" for an empty cell'
    rows = read_grid(
        text,
        allowed=ascii_uppercase + EMPTY,
        expected=expected,
        most=MAX_SIDE,
        aliases=None if lettered else DIGITS,
    )
    stacks = tuple("".join(column).rstrip(EMPTY) for column in zip(*reversed(rows), strict=True))
    board = Board(stacks, len(rows), **rules)
    floating = [
        board.spot((column, level))
        for column, stack in enumerate(stacks)
        for level, color in enumerate(stack)
        if color != EMPTY and EMPTY in stack[:level]
    ]
    if floating:
        raise InvalidPuzzle(
            f"The block at {place(floating[0])} is floating. "
            "Every block must rest on the floor or on another block.",
            floating,
        )
    if matched := sorted(map(board.spot, runs(stacks, board.run))):
        raise InvalidPuzzle(
            f"A run of {NUMBERS[board.run]} is already made at {place(matched[0])}. "
            "It would clear at once, so change one of its blocks.",
            matched,
        )
    return board


def _has_letters(text: str) -> bool:
    """Whether any cell is a letter. The words in a printed array are no cells."""
    return bool(re.search("[A-Za-z]", re.sub(r"array\(|np\.\w+\(|None|nan", "", text)))
