"""Check a table's claims by solving its puzzles again."""

import math
from collections.abc import Iterator
from itertools import chain
from typing import Any

import pandas as pd

from puzzlewidgets.core import Position, Result, Status
from puzzlewidgets.core.words import plural
from puzzlewidgets.table.frame import games_in, require
from puzzlewidgets.table.reader import PuzzleRow, number_in, read_rows
from puzzlewidgets.table.row_loop import RowLoop, RowSolver
from puzzlewidgets.table.rows import under


def verify(table: pd.DataFrame, **options: Any) -> list[str]:
    """Solve each puzzle again, replay its stored solution and check its grades.

    Returns a line for each mismatch, beginning with the puzzle's id. A claim that a limit kept
    from being checked is listed too. A row stored as "unknown" claims no answer. Keywords are
    limits, or rules to check the claims under; `retest` sums up what a rule changes.
    An interrupt is raised, so that a short list cannot pass for a clean table.
    """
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
