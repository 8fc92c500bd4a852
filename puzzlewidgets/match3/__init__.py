"""Match-3: slide and swap blocks sideways until runs of three have cleared the board."""

from puzzlewidgets.match3.enumeration.census import Census, census
from puzzlewidgets.match3.game import Match3
from puzzlewidgets.match3.generator.generate import generate
from puzzlewidgets.match3.rules import Board, Move
from puzzlewidgets.match3.sample import random_board
from puzzlewidgets.match3.solver.grades import Grade, grade
from puzzlewidgets.match3.solver.search import solutions, solve
from puzzlewidgets.match3.text import parse

GAME = Match3()

__all__ = [
    "Board",
    "Census",
    "Grade",
    "Move",
    "census",
    "generate",
    "grade",
    "parse",
    "random_board",
    "solutions",
    "solve",
]


def __dir__() -> list[str]:
    """Tab offers the public names alone, without the modules that hold them."""
    return list(__all__)
