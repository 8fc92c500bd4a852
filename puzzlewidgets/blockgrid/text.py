"""Read a puzzle from what people type."""

import re
from functools import lru_cache
from itertools import pairwise
from textwrap import dedent
from typing import Any

from puzzlewidgets.blockgrid.pieces import fits
from puzzlewidgets.blockgrid.rules import (
    MAX_SIDE,
    MOST_PIECES,
    PLAYED,
    RULES,
    Puzzle,
    Supply,
    full_lines,
    lines,
)
from puzzlewidgets.core import InvalidPuzzle, Size
from puzzlewidgets.core.parameters import given_rules
from puzzlewidgets.core.shapes import Shape, listed_grids, read_blocks, read_shape, span, spots_of
from puzzlewidgets.core.text import BLANKS, EMPTY, tidy

_EMPTIES = {EMPTY, *BLANKS}
_APART = 'Fill empty cells with ".", and put a blank line between pieces.'
_read_word = lru_cache(maxsize=2048)(read_shape)  # a table has the same few shapes in every row


def parse(text: Any, *, hand: int | None = None, goal: str | None = None, **unknown: Any) -> Puzzle:
    """Read a BlockGrid puzzle from text.

    Parameters
    ----------
    text : str or list of arrays
        The board and then each piece, with spaces between them. Each is a grid with "#" for a
        block, "." for an empty cell and "/" between rows. You can also write one row to a line,
        with blank lines between the grids.
    hand : int, optional
        How many pieces are offered at a time, from 1 to 5. By default, what the text says, or 3.
    goal : {"clear", "place"}, optional
        "clear" asks for an empty board, and "place" only for every piece to be placed.
        By default, what the text says, or "clear".
    **unknown
        Any other keyword is an error.

    Returns
    -------
    Puzzle

    Raises
    ------
    core.InvalidPuzzle
        If a row or column is already full, or a piece is empty or larger than the board.

    Examples
    --------
    >>> from puzzlewidgets import blockgrid
    >>> puzzle = blockgrid.parse("##./#../... # ##")
    >>> puzzle.size, len(puzzle.pieces)
    ((3, 3), 2)
    """
    if isinstance(text, list | tuple) and all(isinstance(row, str) for row in text):
        between = "\n\n" if listed_grids(text) else "\n"
        text = between.join(text)
    if isinstance(text, str):
        text = tidy(text)
    typed, rules = RULES.read_rules(text, given_rules(hand=hand, goal=goal) | unknown)
    grids = listed_grids(typed)
    if grids is None:
        grids = _grids(typed) if isinstance(typed, str) else [typed]
    board, *words = grids
    rows = read_blocks(board, MAX_SIDE)
    size = len(rows), len(rows[0])
    blocks = frozenset(spots_of(rows, "#"))
    if min(size) < 2:
        raise InvalidPuzzle(f"The board is {size[0]}×{size[1]}. It needs two rows and two columns.")
    if full := full_lines(blocks, size):
        names = ", ".join(lines(size)[line] for line in full)
        raise InvalidPuzzle(
            f"A line is already full: {names}. Empty one of its cells.", set().union(*full)
        )
    played = next((i for i, word in enumerate(words) if str(word) != PLAYED), len(words))
    if len(words) - played > MOST_PIECES:
        raise InvalidPuzzle(f"There are {len(words)} pieces, past the limit of {MOST_PIECES}.")
    pieces = tuple(_piece(number, word, size) for number, word in enumerate(words[played:], 1))
    return Puzzle(size, blocks, Supply.of(pieces, played, rules["hand"]), rules["goal"])


def _piece(number: int, typed: Any, size: Size) -> Shape:
    read = _read_word if isinstance(typed, str) else read_shape
    shape = read(typed, f"Piece {number}")
    if not fits(shape, size):
        rows, columns = span(shape)
        raise InvalidPuzzle(
            f"Piece {number} is {rows}×{columns}, larger than the {size[0]}×{size[1]} board."
        )
    return shape


def _grids(text: str) -> list[str]:
    """The board's text, then each piece's. A blank line parts two grids."""
    # A spreadsheet that marks no empty cell copies an empty row as tabs.
    blank_line = r"\n\s*\n" if {*text} & _EMPTIES else r"\n *\n"
    paragraphs = re.split(blank_line, re.sub(r"/\s+", "/", text))
    board, *rest = [x.strip("\n") for x in paragraphs if x.strip()] or [""]
    if " " in board and not {*board} & {*_EMPTIES, *",;\t["}:
        raise InvalidPuzzle(f"The spaces in the board may or may not be empty cells. {_APART}")
    cells = re.split(r"[,;\t ]", board.strip(" ").split("\n")[0])
    if "[" in board or (len(cells) > 1 and max(map(len, cells)) <= 1):
        return [grid for paragraph in (board, *rest) for grid in _with_separators(paragraph)]
    by_lines = "/" not in "".join(board.split()[:1])
    pieces = [grid for paragraph in rest for grid in _pieces(paragraph, by_lines)]
    return (_words(board, by_lines) or [""]) + pieces


def _with_separators(paragraph: str) -> list[str]:
    """A paragraph's grids, where the board has something between its cells."""
    rows = dedent(paragraph).rstrip(" \n").split("\n")
    if all(re.fullmatch(r"\S( \S)* *", row) for row in rows):
        return ["\n".join(rows).replace(" ", "")]
    return paragraph.split() if "/" in paragraph else [paragraph]


def _pieces(paragraph: str, by_lines: bool) -> list[str]:
    """The grids in a paragraph after the board's."""
    rows = [row.rstrip() for row in paragraph.split("\n") if row.strip()]
    if by_lines and "/" not in paragraph and len(rows) > 1:
        several = [len(row.split()) > 1 for row in rows]
        if not any(several):  # one piece, whose margin may matter
            return [dedent("\n".join(rows))]
        if several[0] or any(map(all, pairwise(several))):
            raise InvalidPuzzle(f"The spaces could separate pieces, or lie within one. {_APART}")
    return _words(paragraph, by_lines)


def _words(paragraph: str, by_lines: bool) -> list[str]:
    """Spaces part grids. A line break parts rows, if the board is written so."""
    words = re.findall(r"(\s*)(\S+)", f"\n{paragraph}")
    grids = [word for _, word in words[:1]]
    for (before, above), (gap, word) in pairwise(words):
        next_row = gap.count("\n") == 1 and "/" not in above + word
        staggered = "\n" in before and before.split("\n")[-1] != gap.split("\n")[-1]
        if next_row and by_lines:
            grids[-1] += f"/{word}"
        elif next_row and (staggered or len(above) == len(word)):
            raise InvalidPuzzle(
                f"The lines {above[:12]} and {word[:12]} could be one piece or two. "
                'Join the rows of a piece with "/", and put a space between pieces.'
            )
        else:
            grids.append(word)
    return grids
