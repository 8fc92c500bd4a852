"""Check a table's claims by solving its puzzles again."""

import math
from collections.abc import Iterator
from itertools import chain
from threading import Event
from typing import Any

import pandas as pd

from puzzlewidgets.core import Position, Result, Status
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.words import plural
from puzzlewidgets.table.frame import games_in, require
from puzzlewidgets.table.reader import PuzzleRow, number_in, read_rows
from puzzlewidgets.table.row_loop import RowLoop, RowSolver
from puzzlewidgets.table.rows import under


def verify(
    table: pd.DataFrame,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = True,
    **rules: Any,
) -> list[str]:
    """Check a table: solve each puzzle again, replay its stored solution and recompute its grades.

    A row whose status is "unknown" claims no answer, so none is checked. An interrupt raises
    KeyboardInterrupt, so that half a check cannot pass for a whole one.

    Parameters
    ----------
    table : DataFrame
        A puzzle table. For a file, use `verify(load(path))`.
    time_limit, memory_limit : float or None
        Seconds and bytes for each puzzle. None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function
        False hides the bar. A function is called in its place with the count of positions expanded.
    **rules
        Rules to check under, in place of the puzzles' own. `retest` sums up such changes better.
        match3 has `vertical` and `run`, kanoodle has `kit`, and blockgrid has `hand` and `goal`.

    Returns
    -------
    list of str
        One message for each mismatch, starting with the puzzle's id. A claim that could not be
        checked within the limits gets one too. An empty list means that all is well.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.tabulate([match3.parse("RR.R")])
    >>> pw.verify(table)
    []
    >>> pw.verify(table.assign(id="p1", height=7))
    ['p1: height is stored as 7, but is 1.']
    """
    options = limits_of(time_limit, memory_limit, cancel, progress, rules)
    rows = rows_to_check(table)
    loop = RowLoop(games_in(table), options)
    return list(chain.from_iterable(loop.map(_named_faults, rows)))


def rows_to_check(table: pd.DataFrame) -> list[PuzzleRow]:
    """A column with a grade's name and no number in it is the user's own, and is left out."""
    require(table, "game", "puzzle")
    grades = {name for game in games_in(table) for name in game.measures} - {"fewest"}
    own = [name for name in grades if name in table and not _has_number(table[name])]
    return read_rows(table.drop(columns=own))


def _has_number(column: "pd.Series[Any]") -> bool:
    return any(number_in(cell) is not None for cell in column.dropna())


def changed_grades(row: PuzzleRow, result: Result, solver: RowSolver) -> dict[str, Any]:
    """The right value of each grade that the row has wrong. None where a limit hid it."""
    measures = [name for name in row.game.measures if name != "fewest"]
    stored = [name for name in measures if row.cells.get(name) is not None]
    if not stored:
        return {}
    grades = solver.grades(result)
    return {name: grades[name] for name in stored if not _agrees(row.number(name), grades[name])}


def _agrees(stored: Any, grade: float | None) -> bool:
    if grade is None or not isinstance(stored, int | float):
        return False
    return math.isclose(stored, grade, rel_tol=1e-6)


def _named_faults(row: PuzzleRow, solver: RowSolver) -> list[str]:
    return [f"{row.id}: {fault}" for fault in _faults(row, solver)]


def _faults(row: PuzzleRow, solver: RowSolver) -> Iterator[str]:
    try:
        position = under(solver.rules, row.start)
        limit = row.max_moves
        if row.solution:
            yield from _replay_faults(position, row)
        if row.status == Status.UNKNOWN:
            return
        result = solver.solve(position, limit)
    except (TypeError, ValueError) as error:
        yield str(error)
        return
    if result.status is Status.UNKNOWN:
        yield f"could not be checked. {result.reason}"
    elif result.status != row.status:
        yield f"stored as {row.status}, but the solver says: {result.verdict}."
    elif row.fewest not in (None, result.fewest):
        yield f"fewest is stored as {row.fewest}, but the solver says: {result.verdict}."
    else:
        for name, grade in changed_grades(row, result, solver).items():
            if grade is None:
                yield f"{name} could not be checked within the limits."
            else:
                yield f"{name} is stored as {row.number(name)}, but is {grade}."


def _replay_faults(position: Position, row: PuzzleRow) -> Iterator[str]:
    try:
        if not position.replay(row.solution).solved:
            yield "the stored solution does not win."
    except ValueError as error:
        yield f"the stored solution fails: {error}"
    length = len(row.solution.split())
    if row.fewest not in (None, length) or row.status == Status.IMPOSSIBLE:
        yield f"the solution has {plural(length, 'move')}, but fewest is {row.fewest}."
    elif row.max_moves is not None and length > row.max_moves:
        yield f"the solution has {plural(length, 'move')}, but max_moves is {row.max_moves}."
