"""Read a puzzle from text."""

import re
from itertools import pairwise

from puzzlewidgets.blockgrid import rules
from puzzlewidgets.blockgrid.rules import MAX_SIDE, MOST_PIECES, PLAYED, Puzzle, Supply
from puzzlewidgets.blockgrid.scenes import line_names
from puzzlewidgets.core import InvalidPuzzle, Size, read_grid
from puzzlewidgets.core.shapes import Shape, cornered, span, spots_of
from puzzlewidgets.core.text import EMPTY

EXPECTED = f'"#" for a block and "{EMPTY}" for an empty cell'


def parse(text: str) -> Puzzle:
    """The puzzle for "BOARD PIECE PIECE …", each a grid of "#" and "." with rows joined by "/".

    The grids may also come one row to a line. A full line, an empty piece or a piece larger than
    the board raises ValueError.
    """
    board, words = _split(text) if isinstance(text, str) else (text, [])
    rows = read_grid(board, allowed="#" + EMPTY, expected=EXPECTED, most=MAX_SIDE)
    size, blocks = (len(rows), len(rows[0])), frozenset(spots_of(rows, "#"))
    if min(size) < 2:
        raise InvalidPuzzle(f"The board is {size[0]}×{size[1]}. It needs two rows and two columns.")
    if full := rules.full_lines(blocks, size):
        raise InvalidPuzzle(
            f"A line is already full: {line_names(full, size)}. Empty one of its cells.",
            set().union(*full),
        )
    played = next((i for i, word in enumerate(words) if word != PLAYED), len(words))
    if len(words) - played > MOST_PIECES:
        raise InvalidPuzzle(f"There are {len(words)} pieces, past the limit of {MOST_PIECES}.")
    pieces = tuple(_piece(number, word, size) for number, word in enumerate(words[played:], 1))
    return Puzzle(size, blocks, Supply.of(pieces, played))


def _split(text: str) -> tuple[str, list[str]]:
    """The board's text, and a word for each piece.

    Spaces and blank lines part grids. A single line break parts rows, if the board is written so.
    """
    parts = re.findall(r"(\S+)(\s*)", re.sub(r"/\s+", "/", text))
    grids = [word for word, _ in parts[:1]] or [""]
    for (above, gap), (word, _) in pairwise(parts):
        next_row = len(re.findall(r"\r\n?|\n", gap)) == 1 and "/" not in above + word
        if next_row and "/" not in parts[0][0]:
            grids[-1] += f"/{word}"
        elif next_row and len(above) == len(word):
            raise InvalidPuzzle(
                f"The lines {above[:12]} and {word[:12]} could be one piece or two. "
                'Join the rows of a piece with "/", and put a space between pieces.'
            )
        else:
            grids.append(word)
    return grids[0], grids[1:]


def _piece(number: int, word: str, size: Size) -> Shape:
    try:
        spots = spots_of(read_grid(word, allowed="#" + EMPTY, expected=EXPECTED), "#")
    except InvalidPuzzle as error:
        raise InvalidPuzzle(f"Piece {number}: {error}") from None
    if not spots:
        raise InvalidPuzzle(f'Piece {number} ({word}) is empty. Draw its cells with "#".')
    rows, columns = span(shape := cornered(spots))
    if rows > size[0] or columns > size[1]:
        raise InvalidPuzzle(
            f"Piece {number} is {rows}×{columns}, larger than the {size[0]}×{size[1]} board."
        )
    return shape
