"""The contract that every game meets, and the readable searches that work on any of them."""

from puzzlewidgets.core.controls import Choice, Settings, Slider
from puzzlewidgets.core.game import Game, NotFound, game_of
from puzzlewidgets.core.limits import Budget, Limits, Stopped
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
