"""Exact measures of how hard a case is."""

from dataclasses import asdict, dataclass
from threading import Event
from typing import Any

from puzzlewidgets.core import Budget
from puzzlewidgets.core.arguments import check_options, instance
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.random_play import random_play
from puzzlewidgets.kanoodle.rules import Case
from puzzlewidgets.kanoodle.search import count, suits_the_kernel, walk

MOST_SOLUTIONS = 100  # the work on the other measures grows with each one


@dataclass(frozen=True)
class Grade:
    """Exact measures of how hard a case is, as `kanoodle.grade` returns them.

    A move is any legal placement of any unused piece. A case with more than 100 solutions gets only
    their number, and None for the rest, so that sweeps stay quick.

    Attributes
    ----------
    solutions : int
        How many ways there are to fill the case.
    legal_first_moves : int or None
        How many moves can be made at the start.
    winning_first_moves : int or None
        How many of those are part of a solution.
    random_win_chance : float or None
        The chance of filling the case, if each move is picked at random.

    Examples
    --------
    >>> from puzzlewidgets import kanoodle
    >>> kanoodle.grade(kanoodle.shake(pieces=0))
    Grade(solutions=371020, legal_first_moves=None, winning_first_moves=None, ...)
    """

    solutions: int
    legal_first_moves: int | None = None
    winning_first_moves: int | None = None
    random_win_chance: float | None = None


def grade(
    case: Case,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> Grade:
    """Measure exactly how hard a case is. A mirrored or turned case gets the same grades.

    Parameters
    ----------
    case : Case
        The start. Its placed pieces stay where they are.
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
        `help(kanoodle.Grade)` explains each measure.

    Examples
    --------
    >>> from puzzlewidgets import kanoodle
    >>> case = kanoodle.parse("ADDDDFFLCCJ/AHHD.FLLLCJ/AAHH...LGCJ/KKIHI...GCJ/KKIII...GGG")
    >>> grade = kanoodle.grade(case)
    >>> grade.winning_first_moves, grade.legal_first_moves, round(grade.random_win_chance, 2)
    (2, 14, 0.14)
    """
    from puzzlewidgets.kanoodle.odds import odds  # which loads numpy

    check_options(grade, unknown, case)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    instance(case, Case, "kanoodle")
    budget = Budget(**limits)
    if not suits_the_kernel(case):
        return _grade_by_playing(case, budget)
    search = walk(case, budget)
    solutions = search.take(MOST_SOLUTIONS + 1)
    if len(solutions) <= MOST_SOLUTIONS:
        return Grade(len(solutions), **vars(odds(search.cover, case.text, solutions, budget)))
    if case.text == case.outline:  # `count` has a quicker way for an empty case
        return Grade(count(case, **budget.left))
    return Grade(search.count())


def _grade_by_playing(case: Case, budget: Budget) -> Grade:
    """By the position's own methods, which a subclass may have changed."""
    solutions = count(case, **budget.left)
    if solutions > MOST_SOLUTIONS:
        return Grade(solutions)
    return Grade(solutions, **asdict(random_play(case, len(case.unused), budget)))
