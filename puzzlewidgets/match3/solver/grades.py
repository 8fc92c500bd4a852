"""Exact measures of how hard a board is."""

from dataclasses import dataclass, field
from threading import Event
from typing import Any

from puzzlewidgets.core import Budget
from puzzlewidgets.core.arguments import check_options, instance, whole
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.match3.rules import Board

LONGEST = 90  # the chance of a longer solution could round to zero


@dataclass(frozen=True)
class Grade:
    """Exact measures of how hard a board is, as `match3.grade` returns them.

    If you give no move limit, the measures use the shortest solution's length as the limit.
    Two grades are equal if their first six measures are.

    Attributes
    ----------
    fewest : int or None
        The length of a shortest solution. None if there is none within the move limit.
    shortest_solutions : int
        How many solutions have that length. The same moves in another order count again.
    legal_first_moves : int
        How many moves can be made at the start.
    optimal_first_moves : int
        How many of those begin a shortest solution.
    winning_first_moves : int
        How many of those still allow a win within the move limit.
    random_win_chance : float
        The chance of a win within the move limit, if each move is picked at random.
    setup_moves : int or None
        The moves made before the first one that clears blocks.
        Where the shortest solutions differ in this, it is their lowest value.
    cascades : int or None
        How many clears are set off by another clear. This too is the lowest value.
    tempting_moves : int
        How many first moves clear blocks but begin no shortest solution.
    height : int
        The number of blocks in the tallest column.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> grade = match3.grade(match3.parse("R.R.R"))
    >>> grade.optimal_first_moves, grade.legal_first_moves
    (2, 4)
    """

    fewest: int | None
    shortest_solutions: int
    legal_first_moves: int
    optimal_first_moves: int
    winning_first_moves: int
    random_win_chance: float
    setup_moves: int | None = field(default=None, compare=False)
    cascades: int | None = field(default=None, compare=False)
    tempting_moves: int = field(default=0, compare=False)
    height: int = field(default=0, compare=False)


def grade(
    board: Board,
    *,
    max_moves: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> Grade:
    """Measure exactly how hard a board is.

    Parameters
    ----------
    board : Board
        The puzzle to grade.
    max_moves : int, optional
        The move limit, up to 90. By default, the length of a shortest solution.
    time_limit, memory_limit : float or None
        Seconds and bytes. Either limit raises core.Stopped. None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function, optional
        True shows a bar. A function is called now and then with the count of positions expanded.
    **unknown
        Any other keyword is an error.

    Returns
    -------
    Grade
        `help(match3.Grade)` explains each measure.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> grade = match3.grade(match3.parse("R.R.R"), max_moves=2)
    >>> grade.fewest, grade.shortest_solutions, round(grade.random_win_chance, 2)
    (2, 2, 0.17)
    """
    from puzzlewidgets.match3.solver.win_graph import solver_for

    check_options(grade, unknown, board)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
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
