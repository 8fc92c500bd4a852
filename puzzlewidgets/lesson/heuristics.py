"""The checks of heuristics, and the contest."""

import math
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from statistics import fmean
from typing import TYPE_CHECKING, Any

from puzzlewidgets.core import Budget, Position, Status, readable_solve
from puzzlewidgets.core.arguments import kind_of
from puzzlewidgets.core.readable import as_guess, countdown, finish, shown_above, steps
from puzzlewidgets.core.state_graph import distances, explore
from puzzlewidgets.core.steps import Heuristic
from puzzlewidgets.core.words import plural
from puzzlewidgets.lesson.boards import Seed, lost_boards, quick_wins, varied
from puzzlewidgets.lesson.marking import Marking, StudentFunction, Unanswered, Wrong
from puzzlewidgets.lesson.ranking import Entry, PlainStandings, ranked
from puzzlewidgets.table.reader import positions_in

if TYPE_CHECKING:
    import pandas as pd

NEARBY = 4_000  # positions that a heuristic for any puzzle is tried on
CONTEST_WORK = 30_000_000  # lines of code and calls for one entry on one puzzle
# Lines and calls that a bound may spend on all the quick wins. A slow one skips the largest boards.
QUICK_WINS_WORK = 3_000_000


def check_bound(
    bound: StudentFunction, *, strict: bool = False, seed: Seed = None, borrow: bool = True
) -> None:
    """Check a student's lower bound for match-3 on about 3,600 boards.

    A pass is evidence that the bound is safe, but no proof.

    Parameters
    ----------
    bound : function
        `bound(board)` must never exceed the moves still needed, and must sometimes exceed 1.
    strict : bool
        Raise AssertionError for a wrong or missing answer, as nbgrader needs.
    seed : int or str, optional
        Chooses other boards to try first. A student's name will do.
    borrow : bool
        If False, an answer that calls the library's searches or `lower_bound` is wrong.

    Returns
    -------
    None
        It prints the verdict, and shows the board on which a wrong answer fails.

    Examples
    --------
    >>> from puzzlewidgets import lesson
    >>> lesson.check_bound(lambda board: 2)
    ✗ ...
    """
    fewest = varied(seed)
    with Marking(bound, "", strict, borrow) as marking:
        guesses = _safe_guesses(marking, fewest)
        guesses |= _safe_guesses(marking, quick_wins(), QUICK_WINS_WORK)
        if max(guesses.values()) <= 1:  # it may still cut boards that cannot be won
            guesses |= _safe_guesses(marking, dict.fromkeys(lost_boards(seed), math.inf))
        _refuse_useless(guesses)
        marking.praise = _safe_on(guesses)


def check_heuristic(
    heuristic: StudentFunction,
    start: Position,
    *,
    beat: Heuristic | None = None,
    strict: bool = False,
    borrow: bool = True,
) -> None:
    """Check a student's heuristic for any game, on the 4,000 positions nearest to `start`.

    A pass is evidence that the heuristic is safe, but no proof.

    Parameters
    ----------
    heuristic : function
        `heuristic(position)` must never exceed the moves still needed, and must sometimes exceed 1.
    start : core.Position
        The position around which to try it. This may be a won position.
    beat : function, optional
        Another heuristic. The student's guesses must then be higher on average.
    strict : bool
        Raise AssertionError for a wrong or missing answer, as nbgrader needs.
    borrow : bool
        If False, an answer that calls the library's searches or `lower_bound` is wrong.

    Returns
    -------
    None
        It prints the verdict, and shows the board on which a wrong answer fails.

    Examples
    --------
    >>> from puzzlewidgets import lesson, match3
    >>> lesson.check_heuristic(lambda board: 9, match3.parse("R...R...R"))
    ✗ ...
    """
    fewest = _around(start)
    with Marking(heuristic, _safe_on(fewest), strict, borrow) as marking:
        guesses = _safe_guesses(marking, fewest)
        _refuse_useless(guesses)
        mine = fmean(guesses.values())
        if not beat:
            return
        theirs = fmean(map(beat, fewest))
        if mine <= theirs:
            raise Wrong(
                f"No overshoot was seen, but your average guess of {mine:.1f} does not beat "
                f"{_name(beat)}, which averages {theirs:.1f}. The true average is "
                f"{fmean(fewest.values()):.1f} moves: get nearer to it. {_below_zero(guesses)}"
            )


def contest(
    puzzles: Iterable[Position],
    *heuristics: StudentFunction,
    known: Mapping[Position, int] | None = None,
) -> "pd.DataFrame | PlainStandings":
    """Rank heuristics by how few positions A* expands with each.

    A heuristic that guesses too high, fails or never ends gets no rank. Each is tried near every
    win, and along a shortest solution of every puzzle.

    Parameters
    ----------
    puzzles : list of core.Position
        The solvable puzzles to search.
    *heuristics : function
        The entries. Each takes a position, and guesses the moves that it still needs.
    known : dict, optional
        More positions to try them on, each with its fewest moves. Use it to catch an entry that
        guesses too high only far from a win.

    Returns
    -------
    DataFrame
        A row for each entry, with its rank, the positions expanded, and a note on any fault.
        Without pandas, as in a browser, it is a plain table whose `rows` hold the same.

    Examples
    --------
    >>> from puzzlewidgets import lesson, match3
    >>> def zero(board):
    ...     return 0
    >>> def bound(board):
    ...     return board.lower_bound()
    >>> lesson.contest([match3.parse("R...R...R")], zero, bound)["rank"].to_dict()
    {'bound': 1, 'zero': 2}
    """
    if known is not None and not isinstance(known, Mapping):
        raise TypeError(f"known must be a dict of positions to fewest moves, not {kind_of(known)}.")
    puzzles = positions_in(puzzles)
    fewest: dict[Position, int] = {}
    for puzzle in puzzles:
        fewest |= _judged(puzzle)
    fewest |= known or {}
    rows = ranked([_entry(heuristic, puzzles, fewest) for heuristic in heuristics])
    try:
        from puzzlewidgets.lesson.standings import standings
    except ModuleNotFoundError:  # there is no pandas, as in a browser
        return PlainStandings(rows)
    return standings(rows)


def _entry(
    heuristic: StudentFunction, puzzles: list[Position], fewest: dict[Position, int]
) -> Entry:
    def work(puzzle: Position) -> int:
        search = steps(puzzle, "astar", None, True, heuristic)
        return finish(search, puzzle, None, Budget(time_limit=None)).stats.expanded

    name = _name(heuristic)
    try:
        _safe_guesses(Marking(heuristic, "", strict=False, borrow=True), fewest)
        marking = Marking(work, "", strict=False, borrow=True)
        expanded = sum(marking.call(puzzle, puzzle, work=CONTEST_WORK) for puzzle in puzzles)
    except Unanswered:
        return Entry(name, note="Not answered yet.")
    except Wrong as wrong:
        return Entry(name, note=str(wrong))
    return Entry(name, expanded=expanded, note=f"No overshoot on {len(fewest):,} positions.")


@lru_cache(maxsize=32)
def _judged(puzzle: Position) -> dict[Position, int]:
    """The positions around a puzzle's win and along a shortest solution, with their moves left."""
    result = readable_solve(puzzle, algorithm="astar")
    if result.status is not Status.SOLVED:
        raise ValueError(f"A contest needs puzzles that can be won, but {puzzle} is: {result}")
    return _nearby(result.positions[-1]) | dict(countdown(result))


def _around(start: Position) -> dict[Position, int]:
    if not isinstance(start, Position):
        raise TypeError(
            f"start must be a position to try the heuristic around, not {kind_of(start)}."
        )
    fewest = _nearby(start)
    if not fewest:
        raise ValueError(
            f"No win is among the {NEARBY:,} positions nearest to {start}, so there is nothing to "
            "check a heuristic against. Start nearer to a win."
        )
    return fewest


@lru_cache(maxsize=4)
def _nearby(start: Position) -> dict[Position, int]:
    graph = explore(start, NEARBY, Budget(), past_wins=start.solved)
    return {position: moves for position, moves in distances(graph).items() if moves}


def _safe_on(boards: Collection[Position]) -> str:
    return (
        f"No overshoot on the {len(boards):,} boards tried. That is no proof for other boards. "
        "Can you show that it holds for them all, or find one where it fails?"
    )


def _safe_guesses(
    marking: Marking, fewest: Mapping[Position, float], total_work: float = math.inf
) -> dict[Position, float]:
    """The guess for each board that was tried. Raises Wrong at the first that overshoots."""
    guesses = {}
    for board, value in marking.each(fewest, total_work).items():
        marking.board = board
        try:
            guesses[board] = as_guess(value)
        except TypeError as error:
            tip = "Does every branch of your function end in a return?" if value is None else ""
            raise Wrong(f"{error} {tip}") from None
        if guesses[board] > fewest[board]:
            raise Wrong(_overshoot(board, guesses[board], int(fewest[board])))
    marking.board = None
    return guesses


def _refuse_useless(guesses: dict[Position, float]) -> None:
    if max(guesses.values()) <= 1:
        raise Wrong(
            f"Your function returns at most 1 for all {len(guesses):,} boards tried, so a search "
            f"would prune nothing by using it. {_below_zero(guesses)}"
        )


def _below_zero(guesses: dict[Position, float]) -> str:
    board = min(guesses, key=guesses.__getitem__)
    if guesses[board] >= 0:
        return ""
    return f"It says {guesses[board]:g} for {board}, but no board needs fewer than 0 moves."


def _overshoot(board: Position, guess: float, moves: int) -> str:
    claim = "cannot be won" if guess == math.inf else f"needs {shown_above(guess, moves)} or more"
    text = (
        f"You say that {board} {claim}, but it is won in {plural(moves, 'move')}. That "
        "overshoots: a search could throw that win away."
    )
    if math.isclose(guess, moves):
        text += " If so small an excess is a rounding error, round your guess."
    return text


def _name(function: Any) -> str:
    return getattr(function, "__name__", "the other")
