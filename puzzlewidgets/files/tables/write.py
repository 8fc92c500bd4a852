"""Write a table as .csv, .xlsx or .json, and prove that it loads back equal."""

import warnings
from collections.abc import Iterable
from contextlib import suppress
from datetime import timezone
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray
from pandas.api.types import infer_dtype, is_scalar

from puzzlewidgets.core import Position
from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.files.tables.cells import Text
from puzzlewidgets.files.tables.column_types import restored, same, stored
from puzzlewidgets.files.tables.formats import format_for
from puzzlewidgets.files.tables.load import read
from puzzlewidgets.files.tables.raw_table import FORMAT_VERSION, VERSION_COLUMN, is_types_header
from puzzlewidgets.table.frame import LEADING, text_dtype, values_of
from puzzlewidgets.table.reader import positions_in
from puzzlewidgets.table.tabulate import tabulate

# What cells show for themselves. A table of these is tried in format 1, which every release opens.
_EVIDENT = {"int64", "Int64", "float64", "bool", "boolean", "str", "object", "object: size"}


def write_table(
    path: Path, puzzles: pd.DataFrame | Iterable[Position], *, progress: Progress = True
) -> None:
    table, notes = _storable_table(_without_version(as_table(puzzles, progress)))
    if isinstance(puzzles, pd.DataFrame):
        notes += _renaming_notes(puzzles)
    _write_checked(path, table, progress)
    for note in notes:
        warnings.warn(note, stacklevel=3)


def as_table(puzzles: pd.DataFrame | Iterable[Position], progress: Progress) -> pd.DataFrame:
    """A table with game and puzzle columns. An index of labels, not row numbers, is one more."""
    if isinstance(puzzles, pd.DataFrame):
        table = puzzles
    else:
        positions = positions_in(puzzles)
        # A caller's function counts rows, and tabulate would give it positions expanded.
        table = tabulate(positions, progress=False if callable(progress) else progress)
        if len(table) < len(positions):
            raise KeyboardInterrupt  # tabulate heard it: a short file must not pass for the whole
    table = _with_labels_as_columns(_with_text_headers(table))
    missing = [name for name in ("game", "puzzle") if name not in table.columns]
    if missing:
        advice = "Write a table that lists no puzzles with its own to_excel or to_csv."
        if f"{missing[0]}_x" in table.columns:
            advice = 'A merge renamed it. Merge with suffixes=("", "_set").'
        raise ValueError(f"The table has no column {missing[0]!r}. {advice}")
    if table.columns.has_duplicates:
        raise ValueError("The table has two columns of the same name. Rename or remove one.")
    return _without_types(table)


def _with_labels_as_columns(table: pd.DataFrame) -> pd.DataFrame:
    names = table.index.names
    if names == [None] and (table.empty or table.index.dtype.kind in "iu"):  # mere row numbers
        return table
    levels = [i for i, name in enumerate(names) if name not in table.columns]
    if not levels:
        return table
    return _with_text_headers(table.reset_index(levels))


def _with_text_headers(table: pd.DataFrame) -> pd.DataFrame:
    return table.set_axis([_header(name) for name in table.columns], axis="columns")


def _header(name: Any) -> str:
    """pivot names columns by numbers, and agg by pairs: ("ms", "mean") becomes ms_mean."""
    if isinstance(name, tuple):
        return "_".join(str(part) for part in name if str(part))
    return str(name)


def _without_types(table: pd.DataFrame) -> pd.DataFrame:
    """A file that pandas read still has our types, as the header of an empty column."""
    headers = [name for name in table.columns if is_types_header(name)]
    return table.drop(columns=[name for name in headers if table[name].nunique() <= 1])


def _without_version(table: pd.DataFrame) -> pd.DataFrame:
    """A file that pandas read still has our mark as a column."""
    if VERSION_COLUMN not in table.columns:
        return table
    if not table[VERSION_COLUMN].dropna().isin(range(1, FORMAT_VERSION + 1)).all():
        raise ValueError(f"The file needs the column name {VERSION_COLUMN!r}. Rename yours.")
    return table.drop(columns=VERSION_COLUMN)


def _renaming_notes(table: pd.DataFrame) -> list[str]:
    renamed = [name for name in table.columns if not isinstance(name, str)]
    if not renamed:
        return []
    example = renamed[-1]
    return [f"Column names were saved as text. For example, {example!r} is {_header(example)!r}."]


def _storable_table(table: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """The table as a file can hold it, and a note for each way in which its values differ."""
    columns = {}
    changed: dict[str, list[str]] = {}
    for name, column in table.reset_index(drop=True).items():
        columns[name], change = _storable_column(column)
        if change:
            changed.setdefault(change, []).append(repr(name))
    notes = [f"Saved {change}: {', '.join(names)}." for change, names in changed.items()]
    return pd.DataFrame(columns), notes


def _storable_column(column: "pd.Series[Any]") -> tuple["pd.Series[Any]", str]:
    """The column to write, and how it differs from the given one: "" if its values are equal."""
    if _is_usual(column):
        return column, ""  # most of a large table, which need not be tried
    change = ""
    if isinstance(column.dtype, pd.SparseDtype):
        column = pd.Series(np.asarray(column), column.index)
    if isinstance(column.dtype, pd.DatetimeTZDtype) and isinstance(column.dtype.tz, timezone):
        # astimezone() names its offset "CEST" or the like, which pandas cannot look up again.
        column = column.dt.tz_convert(timezone(column.dtype.tz.utcoffset(None)))
    if column.dtype == object:
        plain = pd.Series([_plain_cell(cell) for cell in column], column.index, dtype=object)
        if not same(values_of(column), values_of(plain)):
            change = "as plain lists, with None for a gap"
        column = plain
    if _loads_back(column):
        return column, change
    return _as_text(column), "as text"


def _is_usual(column: "pd.Series[Any]") -> bool:
    """Whether it holds numbers, truth values, text or sizes, as the library's own columns do."""
    if str(column.dtype) in ("bool", "int64", "Int64", "float64"):
        return True
    if column.dtype != object:
        return isinstance(column.dtype, pd.StringDtype)
    return infer_dtype(column) == "string" or all(map(_is_size, column))


def _is_size(value: Any) -> bool:
    return type(value) is tuple and list(map(type, value)) == [int, int]


def _plain_cell(cell: Any) -> Any:
    """A cell with numpy's types taken out of its lists. One value alone stays as it is."""
    return cell if is_scalar(cell) else _plain(cell)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return _plain(value[()])
    if isinstance(value, list | np.ndarray | ExtensionArray | pd.Index):
        return [_plain(part) for part in value]
    if isinstance(value, tuple):
        return tuple(_plain(part) for part in value)
    if isinstance(value, set):
        return {_plain(part) for part in value}
    if isinstance(value, dict):
        return {_plain(key): _plain(part) for key, part in value.items()}
    if is_scalar(value) and pd.isna(value):
        return None
    if isinstance(value, np.generic) and value.dtype.kind in "biufU":
        return value.item()
    return value


def _loads_back(column: "pd.Series[Any]") -> bool:
    try:
        kind, cells = stored(column)
        marked = [Text(cell) if isinstance(cell, str) else cell for cell in cells]
        loaded = restored(marked, kind, ".")
    except ValueError:
        return False
    return loaded.dtype == column.dtype and same(values_of(column), values_of(loaded))


def _as_text(column: "pd.Series[Any]") -> "pd.Series[Any]":
    if isinstance(column.dtype, pd.CategoricalDtype):
        with suppress(ValueError):  # two categories may have the same text
            return column.cat.rename_categories(str)  # so the bins of pd.cut keep their order
    texts = [None if value is None else str(value) for value in values_of(column)]
    return pd.Series(texts, column.index, dtype=text_dtype())


def _write_checked(path: Path, table: pd.DataFrame, progress: Progress) -> None:
    types = {}
    columns = []
    for name in table.columns:
        if not name:
            raise ValueError("A column has no name. Give it one.")
        types[name], cells = stored(table[name])
        columns.append(cells)
    attempts: list[dict[str, str] | None] = [types]
    begins_as_ours = tuple(types)[: len(LEADING)] == LEADING
    if begins_as_ours and _EVIDENT.issuperset(types.values()):
        attempts.insert(0, None)  # first with no declared types
    for declared in attempts:
        rows = with_progress(zip(*columns, strict=True), len(table), "rows written", progress)
        try:
            format_for(path).write(path, list(types), rows, declared)
        except UnicodeError as error:
            raise ValueError(f"Some text is not valid Unicode ({error}). Mend it.") from None
        loss = _loss(table, path, progress)
        if not loss:
            return
    raise ValueError(f"Nothing was saved, since it would not load back equal. {loss}")


def _loss(table: pd.DataFrame, path: Path, progress: Progress) -> str:
    """What the file at `path` lacks of the table, if anything."""
    try:
        loaded, doubts = read(path, None, None, None, progress)
    except ValueError as error:
        return str(error)
    for name, column in table.items():
        if name not in loaded.columns:
            return f"The column name {name!r} would change. Rename it."
        before = values_of(column)
        after = values_of(loaded[name])
        if column.dtype != loaded[name].dtype or not same(before, after):
            lost = (old for old, new in zip(before, after, strict=False) if not same(old, new))
            example = next(lost, column.dtype)
            return (
                f"Column {name!r}: this kind of file cannot hold {example!r:.60}. "
                "Save as .json, or drop the column."
            )
    if list(loaded.columns) != list(table.columns):
        return "Its columns would change."
    return " ".join(doubts)
