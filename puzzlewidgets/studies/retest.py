"""What a change of rules does to each puzzle of a table."""

import math
import textwrap
from threading import Event
from typing import Any

import pandas as pd

from puzzlewidgets.core import InvalidPuzzle, Result, Status
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.words import plural
from puzzlewidgets.studies.verify import changed_grades, rows_to_check
from puzzlewidgets.table.frame import games_in
from puzzlewidgets.table.reader import PuzzleRow
from puzzlewidgets.table.row_loop import RowLoop, RowSolver
from puzzlewidgets.table.rows import Row, under

CHANGES = ("same", "regraded", "shorter", "longer", "broken", "unknown")


def retest(
    table: pd.DataFrame,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = True,
    **rules: Any,
) -> pd.DataFrame:
    """Solve a table's puzzles under other rules, and say how each one changes.

    Parameters
    ----------
    table : DataFrame
        A puzzle table.
    time_limit, memory_limit : float or None
        Seconds and bytes for each puzzle. None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function
        False hides the bar. A function is called in its place with the count of positions expanded.
    **rules
        The new rules.
        match3 has `vertical` and `run`, kanoodle has `kit`, and blockgrid has `hand` and `goal`.

    Returns
    -------
    DataFrame
        A row for each puzzle, with the same index as `table`. It has the puzzle's `id`, its fewest
        moves `before` and `after`, and its `change`:

        - "same": the length is the same, and so is every grade in the table.
        - "regraded": the length is the same, but a grade differs.
        - "shorter": it takes fewer moves, or it can be won where it could not before.
        - "longer": it takes more moves.
        - "broken": it can no longer be won within its `max_moves`, or its start is illegal now.
        - "unknown": a limit stopped the search.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.tabulate([match3.parse("RR.R"), match3.parse("BRR/RBB")])
    >>> pw.retest(table, vertical=True)["change"].tolist()
    ['same', 'shorter']
    """
    options = limits_of(time_limit, memory_limit, cancel, progress, rules)
    rows = rows_to_check(table)
    changes = RowLoop(games_in(table), options).table(_retest, rows, _table)
    return changes.set_axis(table.index[: len(changes)])


def summary(changes: pd.DataFrame) -> str:
    """The counts in a table from `retest`, then the puzzles whose answer changed."""
    ids = {change: list(changes["id"][changes["change"] == change]) for change in CHANGES}
    counts = ", ".join(f"{len(some):,} {change}" for change, some in ids.items() if some)
    lines = [f"{plural(len(changes), 'puzzle')}: {counts or 'no change'}."]
    for change, some in ids.items():
        if some and change not in ("same", "regraded"):
            line = f"{change}: {' '.join(map(str, some))}"
            lines += textwrap.wrap(line, 100, subsequent_indent="  ", break_on_hyphens=False)
    return "\n".join(lines)


def _retest(row: PuzzleRow, solver: RowSolver) -> Row:
    start = row.start
    before: float | None
    if row.status == Status.IMPOSSIBLE:
        before = math.inf
    elif row.fewest is not None:
        before = whole("fewest", row.fewest)
    else:
        before = _length(solver.solve(start, row.max_moves))
    try:
        result = solver.solve(under(solver.rules, start), row.max_moves)
    except InvalidPuzzle:
        return {"id": row.id, "change": "broken", "before": before, "after": None}
    after = _length(result)
    if before is None or after is None:
        change = "unknown"
    elif after < before:
        change = "shorter"
    elif after > before:
        change = "broken" if after == math.inf else "longer"
    elif grades := changed_grades(row, result, solver):
        change = "unknown" if set(grades.values()) == {None} else "regraded"
    else:
        change = "same"
    return {"id": row.id, "change": change, "before": before, "after": after}


def _length(result: Result) -> float | None:
    return math.inf if result.status is Status.IMPOSSIBLE else result.fewest


def _table(rows: list[Row]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=["id", "change", "before", "after"])
    for name in "before", "after":
        lengths = table[name].astype(float)
        table[name] = lengths.mask(lengths == math.inf).astype("Int64")  # no win is a blank
    return table
