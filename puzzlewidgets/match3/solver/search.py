"""Find shortest solutions, or prove that there are none."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Unpack

from puzzlewidgets.core import Budget, Limits, Result, Spot, Stats, Status, Stopped, readable_solve
from puzzlewidgets.core.arguments import instance, move_limit
from puzzlewidgets.core.subclass import plays_as
from puzzlewidgets.core.words import plural
from puzzlewidgets.kernels.delays import off_the_clock
from puzzlewidgets.match3.parameters import NUMBERS
from puzzlewidgets.match3.rules import Board, Moves
from puzzlewidgets.match3.scenes import LOOKS

if TYPE_CHECKING:
    from puzzlewidgets.match3.solver.compiled_search import CompiledSearch


def solve(board: Board, *, max_moves: int | None = None, **limits: Unpack[Limits]) -> Result:
    """A shortest sequence of moves that empties the board within `max_moves` (None: in any number).

    `time_limit` (60 seconds), `memory_limit` (750 million bytes) and `cancel` (a threading.Event)
    stop the search with the status "unknown". `progress` is True for a bar, or a function to call
    with the positions expanded.
    A subclass of Board with moves of its own gets the readable search.
    """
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
    board: Board, *, max_moves: int | None = None, **limits: Unpack[Limits]
) -> Iterator[Moves]:
    """Every shortest solution, as a tuple of moves, lazily. The first is the one `solve` gives.

    There are none if nothing wins within `max_moves`. It takes the limits that `solve` takes, and
    raises core.Stopped on reaching one. Time spent between solutions does not count.
    """
    from puzzlewidgets.match3.solver.win_graph import solver_for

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
