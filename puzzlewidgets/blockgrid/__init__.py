"""BlockGrid: place every piece, clearing full rows and columns, to leave the board empty."""

from puzzlewidgets.blockgrid.campaign import chapters
from puzzlewidgets.blockgrid.game import BlockGrid
from puzzlewidgets.blockgrid.generate import build_frames, generate
from puzzlewidgets.blockgrid.rules import Move, Puzzle
from puzzlewidgets.blockgrid.search import Grade, grade, solve, winning_moves
from puzzlewidgets.blockgrid.text import parse

GAME = BlockGrid()

__all__ = [
    "Grade",
    "Move",
    "Puzzle",
    "build_frames",
    "chapters",
    "generate",
    "grade",
    "parse",
    "solve",
    "winning_moves",
]


def __dir__() -> list[str]:
    """Tab offers the public names alone, without the modules that hold them."""
    return list(__all__)
