"""Exact measures of how hard a board is."""

from dataclasses import dataclass, field
from typing import Any, Unpack

from puzzlewidgets.core import Budget, Limits
from puzzlewidgets.core.arguments import instance, whole
from puzzlewidgets.match3.rules import Board

LONGEST = 90  # the chance of a longer line could round to zero


@dataclass(frozen=True)
class Grade:
    """A board's measures. Two grades are equal if their first six are."""

    fewest: int | None  # the length of a shortest solution; None if nothing wins in the limit
    shortest_solutions: int  # lines of that length; the same moves in another order count again
    legal_first_moves: int
    optimal_first_moves: int  # those that begin a shortest solution
    winning_first_moves: int  # those after which a win within the limit remains
    random_win_chance: float  # that choosing evenly among the legal moves wins within the limit
    # The fewest on any shortest line: moves before the first clear, and clears set off by another.
    setup_moves: int | None = field(default=None, compare=False)
    cascades: int | None = field(default=None, compare=False)
    tempting_moves: int = field(default=0, compare=False)  # they clear, but begin no shortest line
    height: int = field(default=0, compare=False)  # of the tallest column


def grade(board: Board, *, max_moves: int | None = None, **limits: Unpack[Limits]) -> Grade:
    """Grade a board exactly. Without `max_moves`, the limit is its shortest length.

    It takes the limits that `solve` takes, and raises core.Stopped on reaching one.
    """
    from puzzlewidgets.match3.solver.win_graph import solver_for

    instance(board, Board, "match3")
    limit = None if max_moves is None else whole("max_moves", max_moves, 0, LONGEST)
    budget = Budget(**limits)
    height = max(map(len, board.stacks))
    if board.solved:
        return Grade(0, 1, 0, 0, 0, 1.0, 0, 0, 0, height)
    solver = solver_for(board, budget)
    if limit is None:
        limit = len(solver.shortest(None) or ())
    graph = solver.win_graph(limit)
    legal = len(board.moves())
    clearing = solver.clearing_moves()
    if not graph.winner:
        return Grade(None, 0, legal, 0, 0, 0.0, tempting_moves=clearing, height=height)

    nodes, clears = graph.first_moves()
    shortest: dict[str, Any] = {}  # the measures of the shortest solutions
    for moves, (now, later) in enumerate(graph.walk_back(limit), 1):
        if not shortest and now.solutions[0]:
            optimal = later.solutions[nodes] > 0
            shortest = {
                "fewest": moves,
                "shortest_solutions": int(now.solutions[0]),
                "optimal_first_moves": int(optimal.sum()),
                "setup_moves": int(now.setup_moves[0]),
                "cascades": int(now.cascades[0]) if solver.counts_cascades else None,
                "tempting_moves": clearing - int(clears[optimal].sum()),
            }
    return Grade(
        **shortest,
        legal_first_moves=legal,
        winning_first_moves=int((later.chance[nodes] > 0).sum()),
        random_win_chance=float(now.chance[0]),
        height=height,
    )
