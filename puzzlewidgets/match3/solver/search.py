"""Find shortest solutions, or prove that there are none."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from threading import Event
from typing import TYPE_CHECKING, Any

from puzzlewidgets.core import Budget, Result, Spot, Stats, Status, Stopped, readable_solve
from puzzlewidgets.core.arguments import check_options, instance, move_limit
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.subclass import plays_as
from puzzlewidgets.core.words import plural
from puzzlewidgets.kernels.delays import off_the_clock
from puzzlewidgets.match3.parameters import NUMBERS
from puzzlewidgets.match3.rules import Board, Moves
from puzzlewidgets.match3.scenes import LOOKS

if TYPE_CHECKING:
    from puzzlewidgets.match3.solver.compiled_search import CompiledSearch


def solve(
    board: Board,
    *,
    max_moves: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> Result:
    """Find a shortest solution, or prove that there is none.

    It returns the very solution that breadth-first search gives, by a faster route.

    Parameters
    ----------
    board : Board
        From `parse`, `generate` or `random_board`.
    max_moves : int, optional
        The move limit. By default a solution may have any length.
    time_limit, memory_limit : float or None
        Seconds and bytes. At either limit, the result is "unknown". None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function, optional
        True shows a bar. A function is called now and then with the count of positions expanded.
    **unknown
        Any other keyword is an error.

    Returns
    -------
    core.Result
        Its `status` is "solved", "impossible" or "unknown". `pw.Stepper(result)` shows the moves.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> board = match3.parse("R.R.R")
    >>> result = match3.solve(board)
    >>> result.status, result.fewest, result.solution
    ('solved', 2, 'r0c0-right r0c4-left')
    >>> match3.solve(board, max_moves=1).status
    'impossible'
    """
    check_options(solve, unknown, board)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    instance(board, Board, "match3")
    max_moves = move_limit(max_moves)
    if not plays_as(board, Board):
        return readable_solve(board, max_moves=max_moves, **limits)
    budget = Budget(**limits)
    if board.solved:
        return Result(Status.SOLVED, board, max_moves=max_moves)
    search = _search_class()(board, budget)
    moves: Moves = ()
    status = Status.SOLVED
    reason = ""
    spots: tuple[Spot, ...] = ()
    try:
        moves = search.shortest(max_moves) or ()
        if not moves:
            status = Status.IMPOSSIBLE
            reason, spots = _explain(board, search.bound, max_moves)
    except Stopped as stop:
        status = Status.UNKNOWN
        reason = str(stop)
    stats = Stats(budget.expanded, search.layers(), budget.seconds, tuple(search.passes))
    return Result(status, board, moves, stats, max_moves, reason, spots)


def solutions(
    board: Board,
    *,
    max_moves: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> Iterator[Moves]:
    """List every shortest solution, one at a time.

    Parameters
    ----------
    board : Board
        The puzzle to solve.
    max_moves : int, optional
        The move limit. If no solution is that short, nothing is listed.
    time_limit, memory_limit : float or None
        Seconds and bytes. Either limit raises core.Stopped. None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function, optional
        True shows a bar. A function is called now and then with the count of positions expanded.
    **unknown
        Any other keyword is an error.

    Yields
    ------
    tuple of Move
        The first is the one that `solve` gives. Your own time between two of them does not count
        towards `time_limit`.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> for moves in match3.solutions(match3.parse("R.R.R")):
    ...     print(*moves)
    r0c0-right r0c4-left
    r0c4-left r0c0-right
    """
    from puzzlewidgets.match3.solver.win_graph import solver_for

    check_options(solutions, unknown, board)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    instance(board, Board, "match3")
    max_moves = move_limit(max_moves)
    budget = Budget(**limits)
    if board.solved:
        return iter([()])
    solver = solver_for(board, budget)
    first = solver.shortest(max_moves)
    if first is None:
        return iter([])
    spent = budget.charged

    def all_of_them() -> Iterator[Moves]:
        yield first
        budget.restart_clock(spent)
        graph = solver.win_graph(len(first))
        yield from islice(graph.solutions(len(first)), 1, None)

    return all_of_them()


@cache
@off_the_clock()
def _search_class() -> type["CompiledSearch"]:
    """numpy is first loaded here, so importing the game is quick."""
    from puzzlewidgets.match3.solver.compiled_search import CompiledSearch

    return CompiledSearch


def _explain(board: Board, bound: int, max_moves: int | None) -> tuple[str, tuple[Spot, ...]]:
    blocks = "".join(board.stacks)
    for letter in sorted(set(blocks)):
        count = blocks.count(letter)
        if count < board.run:
            look = LOOKS[letter]
            spots = tuple(cell.spot for cell in board.scene().cells if cell.look == look)
            few = plural(count, f"{look.name} block")
            return f"Only {few}, and it takes {NUMBERS[board.run]} to clear.", spots
    if len(board.stacks) == 1 and not board.vertical:
        return "One column leaves no room for a move.", ()
    if max_moves is not None and bound > max_moves:
        return f"Bringing the colors together takes at least {plural(bound, 'move')}.", ()
    return "", ()
