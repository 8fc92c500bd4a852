"""Exact measures of how forgiving a puzzle is."""

from dataclasses import dataclass
from typing import Unpack

from puzzlewidgets.blockgrid.rules import Move, Puzzle
from puzzlewidgets.blockgrid.solve import compiled_search
from puzzlewidgets.core import Budget, Limits
from puzzlewidgets.core.arguments import instance


@dataclass(frozen=True)
class Grade:
    legal_first_moves: int
    winning_first_moves: int  # those after which a win remains
    random_win_chance: float  # that choosing evenly among the legal moves wins


def grade(puzzle: Puzzle, **limits: Unpack[Limits]) -> Grade:
    """Grade a puzzle exactly. It takes the limits of `solve`, and raises Stopped at one."""
    legal, winning, chance = _odds(puzzle, limits)
    return Grade(legal, len(winning), chance)


def winning_moves(puzzle: Puzzle, **limits: Unpack[Limits]) -> list[Move]:
    """The first moves after which a win remains, in the order of `puzzle.moves()`."""
    return _odds(puzzle, limits)[1]


def _odds(puzzle: Puzzle, limits: Limits) -> tuple[int, list[Move], float]:
    puzzle, search_for = instance(puzzle, Puzzle, "blockgrid"), compiled_search()
    budget = Budget(**limits)
    return search_for(puzzle, budget).odds() if puzzle.pieces else (0, [], float(puzzle.solved))
