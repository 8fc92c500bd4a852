"""Read a board from text."""

from string import ascii_uppercase

from puzzlewidgets.core import InvalidPuzzle, read_grid
from puzzlewidgets.core.text import EMPTY, place
from puzzlewidgets.match3.rules import MAX_SIDE, Board, runs


def parse(text: str) -> Board:
    """The board for text such as "B../RB./RRB": rows from the top, with a letter for each color.

    A floating block or a run that is already made raises ValueError.
    """
    expected = f'a letter for a block and "{EMPTY}" for an empty cell'
    rows = read_grid(text, allowed=ascii_uppercase + EMPTY, expected=expected, most=MAX_SIDE)
    stacks = tuple("".join(column).rstrip(EMPTY) for column in zip(*reversed(rows), strict=True))
    board = Board(stacks, len(rows))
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
    if matched := sorted(map(board.spot, runs(stacks))):
        raise InvalidPuzzle(
            f"A run of three is already made at {place(matched[0])}. "
            "A start has no run: change one of its blocks.",
            matched,
        )
    return board
