"""Prove a puzzle forwards: a win or proof that there is none, and how forgiving it is."""

from dataclasses import dataclass
from functools import cache
from threading import Event
from typing import TYPE_CHECKING, Any

from puzzlewidgets.blockgrid.rules import Move, Moves, Odds, Puzzle
from puzzlewidgets.core import (
    Budget,
    Limits,
    Position,
    Result,
    Stats,
    Status,
    Stopped,
    readable_solve,
)
from puzzlewidgets.core.arguments import check_options, instance
from puzzlewidgets.core.explanation import Change, Explanation
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.state_graph import explore
from puzzlewidgets.core.subclass import plays_as
from puzzlewidgets.core.words import plural
from puzzlewidgets.kernels.delays import off_the_clock

if TYPE_CHECKING:
    from puzzlewidgets.blockgrid.compiled_search import CompiledSearch


@dataclass(frozen=True)
class Grade:
    """Exact measures of how hard a puzzle is, as `blockgrid.grade` returns them.

    Attributes
    ----------
    legal_first_moves : int
        How many moves can be made at the start.
    winning_first_moves : int
        How many of those still allow a win.
    random_win_chance : float
        The chance of a win, if each move is picked at random.

    Examples
    --------
    >>> from puzzlewidgets import blockgrid
    >>> grade = blockgrid.grade(blockgrid.parse("##./.../... #"))
    >>> grade.winning_first_moves, grade.legal_first_moves
    (1, 7)
    """

    legal_first_moves: int
    winning_first_moves: int
    random_win_chance: float


def solve(
    puzzle: Puzzle,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> Result:
    """Find a way to place every piece and reach the goal, or prove that there is none.

    With goal="place" and all the pieces in one hand, it finds the solution that leaves the fewest
    blocks. If a limit stops it early, you get the best solution so far, with a `reason`.

    Parameters
    ----------
    puzzle : Puzzle
        From `parse`, `generate` or `chapters`.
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
    >>> from puzzlewidgets import blockgrid
    >>> blockgrid.solve(blockgrid.parse("##./.../... #")).solution
    'r0c2:#'
    """
    check_options(solve, unknown, puzzle)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    budget = _begin(puzzle, limits)
    if not plays_as(puzzle, Puzzle):
        return readable_solve(puzzle, **limits)
    if puzzle.solved:
        return Result(Status.SOLVED, puzzle)
    if not puzzle.pieces:
        reason = f"The pieces are used up, with {plural(len(puzzle.blocks), 'block')} left."
        return Result(Status.IMPOSSIBLE, puzzle, reason=reason)
    search = _compiled(puzzle, budget)
    any_win_will_do = puzzle.goal == "clear" or len(puzzle.supply.hands) > 1
    best: Moves = ()
    stopped = ""
    try:
        for win in search.wins():
            best = win
            if any_win_will_do:
                break
    except Stopped as stop:
        stopped = str(stop)
    stats = Stats(budget.expanded, (1, *search.sizes), budget.seconds)
    if best:
        reason = f"Another solution may leave fewer blocks. {stopped}" if stopped else ""
        return Result(Status.SOLVED, puzzle, best, stats, reason=reason)
    if stopped:
        return Result(Status.UNKNOWN, puzzle, stats=stats, reason=stopped)
    why = _explain(search)
    return Result(
        Status.IMPOSSIBLE, puzzle, stats=stats, reason=why.for_keywords(), explanation=why
    )


def grade(
    puzzle: Puzzle,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> Grade:
    """Measure exactly how hard a puzzle is.

    Parameters
    ----------
    puzzle : Puzzle
        The puzzle to grade. Past nine pieces this can be slow, or past five with goal="place".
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
        `help(blockgrid.Grade)` explains each measure.

    Examples
    --------
    >>> from puzzlewidgets import blockgrid
    >>> last = blockgrid.chapters()[-1][-1]
    >>> blockgrid.grade(last).winning_first_moves
    1
    """
    check_options(grade, unknown, puzzle)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    budget = _begin(puzzle, limits)
    if _suits_the_kernel(puzzle):
        odds = _compiled(puzzle, budget).odds()
    else:
        odds = _odds_by_playing(puzzle, budget)
    return Grade(odds.legal, len(odds.winning), odds.chance)


def winning_moves(
    puzzle: Puzzle,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> list[Move]:
    """List the first moves that still allow a win.

    Parameters
    ----------
    puzzle : Puzzle
        The position to move from.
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
    list of Move
        In the order of `puzzle.moves()`.

    Examples
    --------
    >>> from puzzlewidgets import blockgrid
    >>> print(*blockgrid.winning_moves(blockgrid.parse("##./.../... #")))
    r0c2:#
    """
    check_options(winning_moves, unknown, puzzle)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    budget = _begin(puzzle, limits)
    if not _suits_the_kernel(puzzle):
        return _odds_by_playing(puzzle, budget).winning
    if puzzle.goal == "clear":
        return _compiled(puzzle, budget).odds().winning
    # Where nearly every move wins, one win after each move is far less work than the odds.
    winning = []
    for move in puzzle.moves():
        after = puzzle.play(move)
        if after.solved or any(_compiled(after, budget).wins()):
            winning.append(move)
    return winning


def _begin(puzzle: Puzzle, limits: Limits) -> Budget:
    instance(puzzle, Puzzle, "blockgrid")
    return Budget(**limits)


def _suits_the_kernel(puzzle: Puzzle) -> bool:
    return plays_as(puzzle, Puzzle) and bool(puzzle.pieces)


def _explain(search: "CompiledSearch") -> Explanation:
    if not search.puzzle.moves():
        return Explanation("None of the pieces that can be played now fits.")
    if search.puzzle.goal == "place":
        return Explanation("However the pieces are placed, one is left without room.")
    cause = "The blocks and pieces do not add up to full rows and columns."
    if search.expander.adds_up:
        cause = "No way to place the pieces empties the board."
    advice = (Change("set", "goal", "place"),)
    return Explanation(cause, advice, purpose="To just fit the pieces in")


def _odds_by_playing(puzzle: Puzzle, budget: Budget) -> Odds:
    """By the position's own methods, which a subclass may have changed."""
    graph = explore(puzzle, None, budget, past_wins=puzzle.solved)

    @cache
    def chance(position: Position) -> float:
        if position.solved:
            return 1.0
        return sum(map(chance, graph[position])) / max(1, len(graph[position]))

    moves = puzzle.moves()
    winning = [move for move in moves if chance(puzzle.play(move))]
    return Odds(len(moves), winning, chance(puzzle))


def _compiled(puzzle: Puzzle, budget: Budget) -> "CompiledSearch":
    return _search_class()(puzzle, budget)


@cache
@off_the_clock()
def _search_class() -> type["CompiledSearch"]:
    """numpy is first loaded here, so importing the game is quick."""
    from puzzlewidgets.blockgrid.compiled_search import CompiledSearch

    return CompiledSearch
