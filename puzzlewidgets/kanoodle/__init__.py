"""Kanoodle: fit twelve pieces of linked beads into a 5×11 case, a pyramid or another outline."""

from puzzlewidgets.kanoodle.game import Kanoodle
from puzzlewidgets.kanoodle.generate import generate, shake
from puzzlewidgets.kanoodle.grades import Grade, grade
from puzzlewidgets.kanoodle.rules import PYRAMID, Case, Placement
from puzzlewidgets.kanoodle.search import count, solutions, solve
from puzzlewidgets.kanoodle.text import parse

GAME = Kanoodle()

__all__ = [
    "PYRAMID",
    "Case",
    "Grade",
    "Placement",
    "count",
    "generate",
    "grade",
    "parse",
    "shake",
    "solutions",
    "solve",
]


def __dir__() -> list[str]:
    """Tab offers the public names alone, without the modules that hold them."""
    return list(__all__)
