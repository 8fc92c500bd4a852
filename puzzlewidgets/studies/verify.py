"""Check a table's claims by solving its puzzles again."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from puzzlewidgets.core import Budget, Game, Limits, Position, Result, Settings, Status, game_of
from puzzlewidgets.core.arguments import move_limit
from puzzlewidgets.core.words import plural
from puzzlewidgets.table.frame import games_in, puzzle_rows, reporter_for, require
from puzzlewidgets.table.rows import Row, grades_for, plain, split_options, under


def verify(table: pd.DataFrame, **options: Any) -> list[str]:
    """Solve each puzzle again, replay its stored solution and check its grades.

    Returns a line for each mismatch, beginning with the puzzle's id. A claim that a limit kept
    from being checked is listed too. A row stored as "unknown" claims no answer. Keywords are
    limits, or rules to check the claims under; `retest` sums up what a rule changes.
    """
    rows = claims_in(table)
    rules, limits = split_options(games_in(table), options)
    faults = []
    with reporter_for(len(table), limits) as reporter:
        limits["progress"] = reporter.for_searches
        for row in rows:
            faults += [f"{row['id']}: {fault}" for fault in _faults(row, rules, limits)]
            reporter.advance()
    return faults


def claims_in(table: pd.DataFrame) -> list[Row]:
    """A table's rows, with what they claim as numbers wherever it reads as such.

    A column with a grade's name and no number in it is the user's own, and is left out.
    """
    require(table, "game", "puzzle")
    grades = {name for game in games_in(table) for name in game.measures} - {"fewest"}
    own = [name for name in grades if name in table and not _has_number(table[name])]
    rows = puzzle_rows(table.drop(columns=own))
    for row in rows:
        for name in row.keys() & {"fewest", "max_moves", *grades}:
            if (number := _number(row[name])) is not None:
                row[name] = plain(number)
        if "status" not in table and row.get("fewest") is not None:
            row["status"] = Status.SOLVED.value
    return rows


def _has_number(column: "pd.Series[Any]") -> bool:
    return any(_number(value) is not None for value in column.dropna())


def _number(value: Any) -> int | float | None:
    if isinstance(value, bool):
        return None
    if isinstance(value, int):
        return value
    try:
        return float(value)
    except (TypeError, ValueError):
        return None


def changed_grades(game: Game, result: Result, row: Row, limits: Limits) -> Row:
    """The right value of each grade that the row has wrong. None where a limit hid it."""
    stored = {n: row[n] for n in game.measures if n != "fewest" and row.get(n) is not None}
    grades = grades_for(game, result, limits) if stored else {}
    return {
        name: grades[name]
        for name, value in stored.items()
        if grades[name] is None or not _agrees(value, grades[name])
    }


def _agrees(stored: Any, grade: float) -> bool:
    return isinstance(stored, int | float) and math.isclose(stored, grade, rel_tol=1e-6)


def _faults(row: Row, rules: Settings, limits: Limits) -> Iterator[str]:
    try:
        game = game_of(row["game"])
        position = under(rules, game.parse(row["puzzle"]))
        limit = move_limit(row.get("max_moves"))
        if row.get("solution"):
            yield from _replay_faults(position, row)
        if row["status"] == Status.UNKNOWN:
            return
        game.warm_up()
        budget = Budget(**limits)
        result = game.solve(position, max_moves=limit, **limits)
    except (TypeError, ValueError) as error:
        yield str(error)
        return
    if result.status is Status.UNKNOWN:
        yield f"could not be checked. {result.reason}"
    elif result.status != row["status"]:
        yield f"stored as {row['status']}, but the solver says: {result.verdict}."
    elif row.get("fewest") not in (None, result.fewest):
        yield f"fewest is stored as {row['fewest']}, but the solver says: {result.verdict}."
    else:
        for name, grade in changed_grades(game, result, row, budget.left).items():
            if grade is None:
                yield f"{name} could not be checked within the limits."
            else:
                yield f"{name} is stored as {row[name]}, but is {grade}."


def _replay_faults(position: Position, row: Row) -> Iterator[str]:
    solution = str(row["solution"])
    try:
        if not position.replay(solution).solved:
            yield "the stored solution does not win."
    except ValueError as error:
        yield f"the stored solution fails: {error}"
    length = len(solution.split())
    if row.get("fewest") not in (None, length) or row["status"] == Status.IMPOSSIBLE:
        yield f"the solution has {plural(length, 'move')}, but fewest is {row.get('fewest')}."
    elif row.get("max_moves") is not None and length > row["max_moves"]:
        yield f"the solution has {plural(length, 'move')}, but max_moves is {row['max_moves']}."
