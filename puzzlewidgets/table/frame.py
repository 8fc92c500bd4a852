"""The puzzle table, which sweeps, sets and files share: a DataFrame with one row per puzzle."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_hashable

from puzzlewidgets.core import Game, Position, game_of
from puzzlewidgets.core.arguments import kind_of
from puzzlewidgets.core.parameters import SIDES
from puzzlewidgets.core.words import shown
from puzzlewidgets.table.rows import Row

LEADING = ("id", "game", "puzzle", "status", "fewest")
_TEXT = ("id", "game", "puzzle", "status", "solution", "band", "form", "former_id")
_COUNTS = ("fewest", "max_moves", "sample", "seed", "expanded")


def column_types(games: Iterable[Game]) -> dict[str, type]:
    """The type of each column that the library writes for these games."""
    types: dict[str, type] = {"size": tuple, **dict.fromkeys(_TEXT, str)}
    by_name = {game.name: game for game in games}
    for game in by_name.values():
        types |= {name: type(value) for name, value in game.parameters.items() if value is not None}
        types |= game.measures
    return types | dict.fromkeys(_COUNTS, int)


def table_of(rows: Sequence[Row], names: Iterable[str] = ()) -> pd.DataFrame:
    """Rows as a table. A column's dtype follows from its values, wherever they came from."""
    names = dict.fromkeys([*LEADING, *names])
    for shape in dict.fromkeys(map(tuple, rows)):
        names |= dict.fromkeys(shape)
    types = column_types(map(game_of, {row["game"] for row in rows}))
    columns = {}
    for name in names:
        columns[name] = column_of(name, [row.get(name) for row in rows], types)
    return pd.DataFrame(columns)


def empty_table(game: Game, names: Iterable[str]) -> pd.DataFrame:
    """A table with no rows, whose columns have the dtypes that this game's rows would give."""
    types = column_types([game])
    return pd.DataFrame({name: column_of(name, [], types) for name in (*LEADING, *names)})


def records(table: pd.DataFrame) -> list[Row]:
    """A table's rows in plain Python values, with None for what is missing."""
    values = [values_of(column) for _, column in table.items()]
    return [dict(zip(map(str, table), row, strict=True)) for row in zip(*values, strict=True)]


def values_of(column: "pd.Series[Any]") -> list[Any]:
    """Plain Python values, with None for what is missing."""
    values = column.astype(object).where(column.notna(), None).tolist()
    if column.dtype != object:
        return values
    # An object column may still hold numpy's scalars, which have no dimensions.
    return [value.item() if getattr(value, "ndim", None) == 0 else value for value in values]


def games_in(table: pd.DataFrame) -> list[Game]:
    """The games that a table names, as far as they are known here."""
    if "game" not in table:
        return []
    games = []
    for name in table["game"].dropna().unique():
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
    keys: Any = list(dict.fromkeys(shown))
    if not keys:
        keys = np.zeros(len(table))  # all the rows make one point
    points = table.groupby(keys, observed=True)
    return [name for name in hidden if (points[name].nunique(dropna=False) > 1).any()]


def require(table: Any, *names: str | None) -> None:
    if not isinstance(table, pd.DataFrame):
        advice = "make one with pw.sweep, pw.build_set or pw.load"
        if isinstance(table, list | tuple | Position):
            advice = "pw.tabulate makes one from positions"
        raise TypeError(f"Expected a table, but got {kind_of(table)}; {advice}.")
    for name in names:
        if not is_hashable(name):
            raise TypeError(f'Give a column by its name, such as "blocks", not {shown(name)}.')
        if name == "status" and name not in table.columns and "rate" in table.columns:
            raise ValueError("Pass the sweep's own table, not the summary from solvability.")
        if name is not None and name not in table.columns:
            has = ", ".join(map(str, table.columns))
            raise ValueError(f"The table has no column {shown(name)}. It has: {has}.")


def column_list(names: Any) -> list[str]:
    """One column's name, or several, as a list."""
    if names is None:
        return []
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [names]
    return list(names)


def column_of(name: str, values: list[Any], types: Mapping[str, type]) -> "pd.Series[Any]":
    """Values as a column. If they are all missing, `types` says what they would have been."""
    kinds = set(map(type, values))
    gaps = type(None) in kinds
    kinds.discard(type(None))
    if not kinds:
        kinds = {types.get(name, object)}
    if kinds <= {int, float} and (float in kinds or types.get(name) is float):
        return pd.Series(values, dtype=float)
    if kinds == {int} and max(map(abs, filter(None, values)), default=0) < 2**63:
        return pd.Series(values, dtype="Int64" if gaps or name == "fewest" else "int64")
    if kinds == {bool}:
        return pd.Series(values, dtype="boolean" if gaps else bool)
    return pd.Series(values, dtype=text_dtype() if kinds == {str} else object)


def text_dtype() -> Any:
    """What pandas keeps text in: object before version 3, and str since."""
    return pd.Series([""]).dtype
