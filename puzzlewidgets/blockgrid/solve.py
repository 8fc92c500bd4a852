"""Prove a puzzle forwards: find a win, or show that there is none."""

from typing import TYPE_CHECKING, Unpack

from puzzlewidgets.blockgrid.rules import Puzzle
from puzzlewidgets.core import Budget, Limits, Result, Stats, Status, Stopped
from puzzlewidgets.core.arguments import instance
from puzzlewidgets.core.words import plural

if TYPE_CHECKING:
    from puzzlewidgets.blockgrid.tables import Search


def solve(puzzle: Puzzle, **limits: Unpack[Limits]) -> Result:
    """A line that uses every piece and leaves the board empty.

    `time_limit`, `memory_limit` and `cancel` stop the search with the status "unknown".
    """
    puzzle, search_for = instance(puzzle, Puzzle, "blockgrid"), compiled_search()
    budget = Budget(**limits)
    if puzzle.solved:
        return Result(Status.SOLVED, puzzle)
    if not puzzle.pieces:
        reason = f"The pieces are used up, with {plural(len(puzzle.blocks), 'block')} left."
        return Result(Status.IMPOSSIBLE, puzzle, reason=reason)
    search = search_for(puzzle, budget)
    try:
        line = search.line()
    except Stopped as stop:
        line, status, reason = None, Status.UNKNOWN, str(stop)
    else:
        status, reason = (Status.SOLVED, "") if line else (Status.IMPOSSIBLE, _explain(search))
    stats = Stats(budget.expanded, (1, *(layer.size for layer in search.layers)), budget.seconds)
    return Result(status, puzzle, line or (), stats, reason=reason)


def compiled_search() -> type["Search"]:
    """The search, ready to run. numba is first loaded here, so importing the game is quick."""
    from puzzlewidgets.blockgrid.tables import warm_up

    return warm_up()


def _explain(search: "Search") -> str:
    if not search.puzzle.moves():
        return "No piece in the hand fits."
    if not search.adds_up:
        return "The blocks and the pieces do not add up to whole lines."
    return ""
