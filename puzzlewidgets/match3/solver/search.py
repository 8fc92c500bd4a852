"""Find shortest solutions, or prove that there are none. numba is loaded by the first search."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Unpack

from puzzlewidgets.core import Budget, Limits, Result, Spot, Stats, Status, Stopped, readable_solve
from puzzlewidgets.core.arguments import instance, move_limit
from puzzlewidgets.core.subclass import plays_as
from puzzlewidgets.core.words import plural
from puzzlewidgets.match3.parameters import NUMBERS
from puzzlewidgets.match3.rules import Board, Move
from puzzlewidgets.match3.scenes import LOOKS

Moves = tuple[Move, ...]


def solve(board: Board, *, max_moves: int | None = None, **limits: Unpack[Limits]) -> Result:
    """A shortest line that empties the board within `max_moves` (None: in any number).

    `time_limit` (60 seconds), `memory_limit` (750 million bytes) and `cancel` (a threading.Event)
    stop the search with the status "unknown". `progress` is called with the positions expanded.
    A subclass of Board with moves of its own gets the readable search.
    """
    from puzzlewidgets.match3.solver.compiled_search import CompiledSearch

    board, max_moves = instance(board, Board, "match3"), move_limit(max_moves)
    if not plays_as(board, Board):
        return readable_solve(board, max_moves=max_moves, **limits)
    warm_up()
    budget = Budget(**limits)
    if board.solved:
        return Result(Status.SOLVED, board, max_moves=max_moves)
    search = CompiledSearch(board, budget)
    spots: tuple[Spot, ...] = ()
    try:
        line = search.shortest(max_moves)
    except Stopped as stop:
        line, status, reason = None, Status.UNKNOWN, str(stop)
    else:
        status, reason = (Status.SOLVED if line else Status.IMPOSSIBLE), ""
        if not line:
            reason, spots = _explain(board, search.bound, max_moves)
    stats = Stats(budget.expanded, search.layers(), budget.seconds, tuple(search.passes))
    return Result(status, board, line or (), stats, max_moves, reason, spots)


def solutions(
    board: Board, *, max_moves: int | None = None, **limits: Unpack[Limits]
) -> Iterator[Moves]:
    """Every shortest line, as a tuple of moves, lazily. The first is the one that `solve` gives.

    There are none if nothing wins within `max_moves`. It takes the limits that `solve` takes, and
    raises core.Stopped on reaching one. Time spent between lines does not count.
    """
    warm_up()
    budget = Budget(**limits)
    first = shortest(board, max_moves, budget)
    spent = budget.seconds

    def lines(first: Moves) -> Iterator[Moves]:
        from puzzlewidgets.match3.solver.win_graph import WinGraph

        yield first
        if first:
            budget.restart_clock(spent)
            yield from islice(WinGraph.of(board, len(first), budget).lines(len(first)), 1, None)

    return iter(()) if first is None else lines(first)


def shortest(board: Board, max_moves: int | None, budget: Budget) -> Moves | None:
    """`solve` as one phase of longer work. A limit raises Stopped."""
    result = budget.restated(solve(board, max_moves=max_moves, **budget.left))
    budget.expanded += result.stats.expanded
    if result.status is Status.UNKNOWN:
        raise Stopped(result.reason)
    return result.moves if result.status is Status.SOLVED else None


@cache
def warm_up() -> None:
    """Compile the kernel, or load it from disk, before any search starts its clock."""
    from puzzlewidgets.match3.solver.win_graph import WinGraph

    board, budget = Board(("R", "R", "", "R"), 1), Budget(time_limit=None)
    next(WinGraph.of(board, 1, budget).lines(1))


def _explain(board: Board, bound: int, max_moves: int | None) -> tuple[str, tuple[Spot, ...]]:
    blocks = "".join(board.stacks)
    for letter in sorted(set(blocks)):
        if (count := blocks.count(letter)) < board.run:
            look = LOOKS[letter]
            spots = tuple(cell.spot for cell in board.scene().cells if cell.look == look)
            few = plural(count, f"{look.name} block")
            return f"There is no run of {NUMBERS[board.run]} in only {few}.", spots
    if len(board.stacks) == 1 and not board.vertical:
        return "One column leaves no room for a move.", ()
    if max_moves is not None and bound > max_moves:
        return f"Bringing the colors together takes at least {plural(bound, 'move')}.", ()
    return "", ()
