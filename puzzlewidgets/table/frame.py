"""The puzzle table, which sweeps, sets and files share: a DataFrame with one row per puzzle."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import pandas as pd

from puzzlewidgets.core import Budget, Game, Limits, Position, Status, game_of
from puzzlewidgets.core.parameters import SIDES
from puzzlewidgets.core.progress import Reporter
from puzzlewidgets.core.subclass import check_texts_keep_rules
from puzzlewidgets.table.interrupts import Stops
from puzzlewidgets.table.rows import (
    Row,
    grades_for,
    plain,
    positions_in,
    puzzle_id,
    row_for,
    split_options,
    under,
)

LEADING = ("id", "game", "puzzle", "status", "fewest")
_TEXT = ("id", "game", "puzzle", "status", "solution", "band", "form")
_COUNTS = ("fewest", "max_moves", "sample", "seed", "expanded")


def tabulate(
    puzzles: Iterable[Position] | pd.DataFrame, *, max_moves: int | None = None, **options: Any
) -> pd.DataFrame:
    """Solve and grade positions of your own, as a table to save, print, chart or play.

    Other keywords are rules, which override the puzzles' own, or limits, which hold for each row.
    An interrupt returns the finished rows. `progress=False` hides the bar of a long run.
    Given a table, it keeps the columns that it does not write, other than `max_moves`: a stored
    limit is not used, and a warning says so.
    """
    positions = positions_in(puzzles)
    if not isinstance(puzzles, pd.DataFrame):
        check_texts_keep_rules(positions)
    elif max_moves is None and "max_moves" in puzzles:
        _warn_of_unused_limit(puzzles["max_moves"])
    games = {name: game_of(name) for name in {position.game for position in positions}}
    rules, limits = split_options(games.values(), options)
    positions = [under(rules, position) for position in positions]
    shown = _rule_columns(positions, games, rules)

    def row(position: Position, limits: Limits) -> Row:
        game, keywords = games[position.game], position.keywords()
        game.warm_up()
        budget = Budget(**limits)
        result = game.solve(position, max_moves=max_moves, **limits)
        details: Row = {"size": position.scene().size}
        details |= {name: plain(keywords[name]) for name in shown if name in keywords}
        if max_moves is not None:
            details["max_moves"] = max_moves
        return row_for(result, details) | grades_for(game, result, budget.left)

    table = row_by_row(row, positions, table_of, limits)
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


def row_by_row(
    make: Callable[[Any, Limits], Row],
    puzzles: Sequence[Any],
    build: Callable[[list[Row]], pd.DataFrame],
    limits: Limits,
) -> pd.DataFrame:
    """A table with a row made from each puzzle, under a bar. An interrupt keeps the rows so far."""
    rows = []
    with Stops() as stops:
        with stops.work(), reporter_for(len(puzzles), limits) as reporter:
            for puzzle in puzzles:
                rows.append(make(puzzle, limits | Limits(progress=reporter.for_searches)))
                reporter.advance()
        if stops.stopped:
            note = f"Interrupted: the table has {len(rows):,} of {len(puzzles):,} puzzles."
            warnings.warn(note, stacklevel=3)
        return build(rows)


def reporter_for(puzzles: int, limits: Limits) -> Reporter:
    return Reporter(limits.get("progress", True), puzzles, "puzzles")


def _rule_columns(
    positions: Iterable[Position], games: Mapping[str, Game], given: Iterable[str]
) -> list[str]:
    """The rules that were given, and those that some puzzle has changed."""
    shown = dict.fromkeys(given)
    for position in positions:
        declared = games[position.game].parameters
        shown |= {k: None for k in declared.essential(position.keywords()) if k in declared.rules}
    return list(shown)


def column_types(games: Iterable[Game]) -> dict[str, type]:
    """The type of each column that the library writes for these games."""
    types: dict[str, type] = {"size": tuple, **dict.fromkeys(_TEXT, str)}
    for game in games:
        types |= {name: type(value) for name, value in game.parameters.items() if value is not None}
        types |= game.measures
    return types | dict.fromkeys(_COUNTS, int)


def table_of(rows: Sequence[Row], names: Iterable[str] = ()) -> pd.DataFrame:
    """Rows as a table. A column's dtype follows from its values, wherever they came from."""
    names = dict.fromkeys([*LEADING, *names])
    for shape in dict.fromkeys(tuple(row) for row in rows):
        names |= dict.fromkeys(shape)
    types = column_types(map(game_of, {row["game"] for row in rows}))
    return pd.DataFrame({name: _column(name, [r.get(name) for r in rows], types) for name in names})


def empty_table(game: Game, names: Iterable[str]) -> pd.DataFrame:
    """A table with no rows, whose columns have the dtypes that this game's rows would give."""
    types = column_types([game])
    return pd.DataFrame({name: _column(name, [], types) for name in (*LEADING, *names)})


def records(table: pd.DataFrame) -> list[Row]:
    """A table's rows in plain Python values, with None for what is missing."""
    values = [values_of(column) for _, column in table.items()]
    return [dict(zip(map(str, table), row, strict=True)) for row in zip(*values, strict=True)]


def values_of(column: "pd.Series[Any]") -> list[Any]:
    """Plain Python values, with None for what is missing."""
    values = column.astype(object).where(column.notna(), None).tolist()
    if column.dtype != object:
        return values
    return [v.item() if getattr(v, "ndim", None) == 0 else v for v in values]


def puzzle_rows(table: pd.DataFrame) -> list[Row]:
    """A table's records, each with an id and a status. With no status stored, it is unknown."""
    require(table, "game", "puzzle")
    rows = records(table)
    for row in rows:
        if row.get("id") is None:
            row["id"] = puzzle_id(row["game"], row["puzzle"])
        row["status"] = row.get("status") or Status.UNKNOWN.value
    return rows


def games_in(table: pd.DataFrame) -> list[Game]:
    """The games that a table names, as far as they are known here."""
    games = []
    for name in table["game"].dropna().unique() if "game" in table else ():
        with suppress(TypeError, ValueError):
            games.append(game_of(name))
    return games


def parameters_in(table: pd.DataFrame) -> list[str]:
    """The columns that hold a game's parameters, with the size once."""
    known = {"max_moves", "size", *SIDES}.union(*(game.parameters for game in games_in(table)))
    if any(side in table for side in SIDES):
        known.remove("size")
    return [name for name in table.columns if name in known]


def pooled_in(table: pd.DataFrame, shown: list[str]) -> list[str]:
    """The parameters that vary among the rows behind one point of a chart or a curve."""
    hidden = [name for name in parameters_in(table) if name not in shown]
    keys: Any = [*dict.fromkeys(shown)] or (lambda _: 0)
    points = table.groupby(keys, observed=True)
    return [name for name in hidden if (points[name].nunique(dropna=False) > 1).any()]


def require(table: Any, *names: str | None) -> None:
    if not isinstance(table, pd.DataFrame):
        hint = " pw.tabulate makes one from positions." * isinstance(table, list | tuple | Position)
        kind = type(table).__name__
        raise TypeError(f"Expected a table, as pw.sweep gives, but got {kind}.{hint}")
    for name in names:
        if name is not None and name not in table.columns:
            has = ", ".join(map(str, table.columns))
            raise ValueError(f"The table has no column {name!r}. It has: {has}.")


def _column(name: str, values: list[Any], types: Mapping[str, type]) -> "pd.Series[Any]":
    kinds = set(map(type, values))
    gaps = type(None) in kinds
    kinds = kinds - {type(None)} or {types.get(name, object)}
    if kinds <= {int, float} and (float in kinds or types.get(name) is float):
        return pd.Series(values, dtype=float)
    if kinds == {int} and all(abs(value or 0) < 2**63 for value in values):
        return pd.Series(values, dtype="Int64" if gaps or name == "fewest" else "int64")
    if kinds == {bool}:
        return pd.Series(values, dtype="boolean" if gaps else bool)
    return pd.Series(values, dtype=pd.Series([""]).dtype if kinds == {str} else object)
