"""Exact measures of how hard a board is."""

from dataclasses import dataclass
from typing import Unpack

from puzzlewidgets.core import Budget, Limits
from puzzlewidgets.core.arguments import instance, whole
from puzzlewidgets.match3.rules import Board
from puzzlewidgets.match3.solve import compiled_search

LONGEST = 90  # the chance of a longer line could round to zero


@dataclass(frozen=True)
class Grade:
    fewest: int | None  # the length of a shortest solution; None if nothing wins in the limit
    shortest_solutions: int  # lines of that length; the same moves in another order count again
    legal_first_moves: int
    optimal_first_moves: int  # those that begin a shortest solution
    winning_first_moves: int  # those after which a win within the limit remains
    random_win_chance: float  # that choosing evenly among the legal moves wins within the limit


def grade(board: Board, *, max_moves: int | None = None, **limits: Unpack[Limits]) -> Grade:
    """Grade a board exactly. Without `max_moves`, the limit is its shortest length.

    It takes the limits that `solve` takes, and raises core.Stopped on reaching one.
    """
    board = instance(board, Board, "match3")
    limit = None if max_moves is None else whole("max_moves", max_moves, 0, LONGEST)
    search_for = compiled_search()
    import numpy as np

    from puzzlewidgets.match3 import kernel

    budget, legal = Budget(**limits), len(board.moves())
    if board.solved:
        return Grade(0, 1, 0, 0, 0, 1.0)
    if limit is None:
        limit = len(search_for(board, budget).shortest(None) or ())
    search = search_for(board, budget, record=True)
    if max(1, search.bound) > limit or not search.run(limit):
        return Grade(None, 0, legal, 0, 0, 0.0)

    # The graph holds every position on any win within the limit. Walk back from the empty board.
    edges, winner = search.edges[: search.reg[kernel.EDGES]], search.reg[kernel.WINNER]
    first_moves = edges[: (edges < 0).argmax()]
    budget.reserve(search.nbytes + 32 * search.size)
    later, now = np.zeros((2, search.size, 2))
    now[winner] = 1
    fewest = solutions = optimal = 0
    for moves in range(1, limit + 1):
        budget.spend()
        later, now = now, later
        kernel.look_back(edges, winner, later, now)
        if not fewest and now[0, 1]:
            fewest, solutions = moves, int(now[0, 1])
            optimal = int(np.count_nonzero(later[first_moves, 1]))
    winning = int(np.count_nonzero(later[first_moves, 0]))
    return Grade(fewest, solutions, legal, optimal, winning, float(now[0, 0]))
