"""The contract that every game meets, and the readable searches that work on any of them.

Each of these words has one meaning throughout the package:

    game        how to read, make and solve one kind of puzzle
    position    a settled state of a game, frozen; it carries its rules
    puzzle      a position to start from
    rule        a keyword that changes how a position is played, such as `run`
    parameter   a keyword that shapes a puzzle; a control is its slider or switch
    move        what a player does; a gesture is how a hand makes it
    line        moves one after another; a solution is a line that wins
    phase       a moment within a move: blocks fall, or a run clears
    spot        (row, column), with row 0 at the top; a size is (rows, columns)
    scene       what a position or a phase looks like; a frame is one scene of a solution
    candidate   a board that a generator has tried, and may report
    result      what a search found: solved, impossible (a proof) or unknown (a limit stopped it)
    step        one thing that a readable search does to a node of its tree
    kernel      a game's compiled search, which its search.py hides
    grade       a puzzle's measures of difficulty
    sample      a random start, perhaps unsolvable; to deal is to make one for the controls
    draw        to make a picture; as the keyword `draw=`, how samples are chosen
    table       a DataFrame with a row for each puzzle
    sweep       samples solved over a grid of parameters
    set, form   puzzles built to order; one of its matched parts
    journal     a file of JSON lines that only grows: a checkpoint or an experiment's log
    run         a game in progress, which takes actions and gives events; in match-3, blocks in line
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
