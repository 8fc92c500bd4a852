"""Make a puzzle table from a user's own positions."""

import warnings
from collections.abc import Iterable, Mapping
from threading import Event
from typing import Any

import pandas as pd

from puzzlewidgets.core import Game, Position, game_of
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.subclass import check_texts_keep_rules
from puzzlewidgets.table.frame import table_of
from puzzlewidgets.table.reader import positions_in
from puzzlewidgets.table.row_loop import RowLoop, RowSolver
from puzzlewidgets.table.rows import Row, plain, row_for, under


def tabulate(
    puzzles: Iterable[Position] | pd.DataFrame,
    *,
    max_moves: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = True,
    **rules: Any,
) -> pd.DataFrame:
    """Solve and grade puzzles of your own, and put them in a puzzle table.

    An interrupt returns the finished rows.

    Parameters
    ----------
    puzzles : list of positions or DataFrame
        A table's puzzles are solved afresh, and the columns that you added to it are kept.
    max_moves : int, optional
        The move limit. A table's own `max_moves` column is not used, and a warning says so.
    time_limit, memory_limit : float or None
        Seconds and bytes for each puzzle. None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function
        False hides the bar. A function is called in its place with the count of positions expanded.
    **rules
        Rules to solve under, in place of the puzzles' own.
        match3 has `vertical` and `run`, kanoodle has `kit`, and blockgrid has `hand` and `goal`.

    Returns
    -------
    DataFrame
        A puzzle table, with a column for each grade.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.tabulate([match3.parse("RR.R"), match3.parse("R.R.R")])
    >>> table[["puzzle", "status", "fewest"]]
      puzzle  status  fewest
    0   RR.R  solved       1
    1  R.R.R  solved       2
    """
    options = limits_of(time_limit, memory_limit, cancel, progress, rules)
    positions = positions_in(puzzles)
    if not isinstance(puzzles, pd.DataFrame):
        check_texts_keep_rules(positions)
    elif max_moves is None and "max_moves" in puzzles:
        _warn_of_unused_limit(puzzles["max_moves"])
    games = {name: game_of(name) for name in {position.game for position in positions}}
    loop = RowLoop(games.values(), options)
    positions = [under(loop.rules, position) for position in positions]
    shown = _rule_columns(positions, games, loop.rules)

    def solved_row(position: Position, solver: RowSolver) -> Row:
        result = solver.solve(position, max_moves)
        keywords = position.keywords()
        details: Row = {"size": position.scene().size}
        details |= {name: plain(keywords[name]) for name in shown if name in keywords}
        if max_moves is not None:
            details["max_moves"] = max_moves
        return row_for(result, details) | solver.grades(result)

    table = loop.table(solved_row, positions, table_of)
    if not isinstance(puzzles, pd.DataFrame):
        return table
    # A stored move limit did not hold for these searches.
    own = puzzles.drop(columns=[*table, "max_moves"], errors="ignore")
    return table.join(own.reset_index(drop=True))


def _warn_of_unused_limit(stored: "pd.Series[Any]") -> None:
    limits = [plain(limit) for limit in stored.dropna().unique()]
    if not limits:
        return
    keep = f"pass max_moves={limits[0]}"
    if len(limits) > 1:
        keep = "tabulate the rows of each limit apart, and pass it as max_moves"
    warnings.warn(
        "The table's max_moves is dropped: its puzzles are solved and graded with no limit, so "
        f"answers and grades may change. To keep the limit, {keep}.",
        stacklevel=3,
    )


def _rule_columns(
    positions: Iterable[Position], games: Mapping[str, Game], given: Iterable[str]
) -> list[str]:
    """The rules that were given, and those that some puzzle has changed."""
    shown = dict.fromkeys(given)
    for position in positions:
        declared = games[position.game].parameters
        for name in declared.essential(position.keywords()):
            if name in declared.rules:
                shown[name] = None
    return list(shown)
