"""Kanoodle: fit twelve pieces of linked beads into a 5×11 case."""

from puzzlewidgets.kanoodle.game import Kanoodle
from puzzlewidgets.kanoodle.generate import generate, shake
from puzzlewidgets.kanoodle.rules import Case, Placement
from puzzlewidgets.kanoodle.solve import count, solutions, solve
from puzzlewidgets.kanoodle.text import parse

GAME = Kanoodle()

__all__ = ["Case", "Placement", "count", "generate", "parse", "shake", "solutions", "solve"]
