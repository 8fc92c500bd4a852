"""What a game is made of, and the readable searches that work on any game.

To add a game, start with `Position`, `Game` and `Parameter`. docs/glossary.md defines the words
that the code uses.
"""

from puzzlewidgets.core.game import Game, NotFound, game_of
from puzzlewidgets.core.limits import Budget, Limits, Stopped
from puzzlewidgets.core.parameters import Choice, Parameter, Parameters, Settings, Slider
from puzzlewidgets.core.position import Gesture, Position
from puzzlewidgets.core.readable import readable_solve
from puzzlewidgets.core.result import Result, Stats, Status
from puzzlewidgets.core.scene import Cell, Look, Mark, Piece, Scene, Size, Spot
from puzzlewidgets.core.text import InvalidPuzzle, read_grid

__all__ = [
    "Budget",
    "Cell",
    "Choice",
    "Game",
    "Gesture",
    "InvalidPuzzle",
    "Limits",
    "Look",
    "Mark",
    "NotFound",
    "Parameter",
    "Parameters",
    "Piece",
    "Position",
    "Result",
    "Scene",
    "Settings",
    "Size",
    "Slider",
    "Spot",
    "Stats",
    "Status",
    "Stopped",
    "game_of",
    "read_grid",
    "readable_solve",
]


def __dir__() -> list[str]:
    """Tab offers the public names alone, without the modules that hold them."""
    return list(__all__)
