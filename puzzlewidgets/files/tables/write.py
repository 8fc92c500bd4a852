"""Write a table as .csv, .xlsx or .json, and prove that it loads back equal."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from puzzlewidgets.core import Position
from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.files.tables.column_types import same, stored
from puzzlewidgets.files.tables.formats import format_for
from puzzlewidgets.files.tables.load import read
from puzzlewidgets.files.tables.raw_table import FORMAT_VERSION, TYPES_HEADER, VERSION_COLUMN
from puzzlewidgets.files.tables.storable import storable
from puzzlewidgets.table.frame import LEADING, values_of
from puzzlewidgets.table.reader import positions_in
from puzzlewidgets.table.tabulate import tabulate

# What cells show for themselves. A table of these is tried in format 1, which every release opens.
_EVIDENT = {"int64", "Int64", "float64", "bool", "boolean", "str", "object", "object: size"}


def write_table(
    path: Path, puzzles: pd.DataFrame | Iterable[Position], *, progress: Progress = True
) -> None:
    table, notes = _storable_table(_without_version(as_table(puzzles)))
    if isinstance(puzzles, pd.DataFrame):
        notes += _renaming_notes(puzzles)
    _write_checked(path, table, progress)
    for note in notes:
        warnings.warn(note, stacklevel=3)


def _storable_table(table: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """The table as a file can hold it, and a note for each way in which its values differ."""
    columns = {}
    changed: dict[str, list[str]] = {}
    for name, column in table.reset_index(drop=True).items():
        columns[name], change = storable(column)
        if change:
            changed.setdefault(change, []).append(repr(name))
    notes = [f"Saved {change}: {', '.join(names)}." for change, names in changed.items()]
    return pd.DataFrame(columns), notes


def _renaming_notes(table: pd.DataFrame) -> list[str]:
    renamed = [name for name in table.columns if not isinstance(name, str)]
    if not renamed:
        return []
    example = renamed[-1]
    return [f"Column names were saved as text. For example, {example!r} is {_header(example)!r}."]


def _write_checked(path: Path, table: pd.DataFrame, progress: Progress) -> None:
    types, columns = {}, []
    for name in table.columns:
        if not name:
            raise ValueError("A column has no name. Give it one.")
        types[name], cells = stored(table[name])
        columns.append(cells)
    evident = tuple(types)[: len(LEADING)] == LEADING and _EVIDENT.issuperset(types.values())
    for declared in (None, types) if evident else (types,):
        rows = with_progress(zip(*columns, strict=True), len(table), "rows written", progress)
        try:
            format_for(path).write(path, list(types), rows, declared)
        except UnicodeError as error:
            raise ValueError(f"Some text is not valid Unicode ({error}). Mend it.") from None
        if not (fault := _loss(table, path, progress)):
            return
    raise ValueError(f"Nothing was saved, since it would not load back equal. {fault}")


def as_table(puzzles: pd.DataFrame | Iterable[Position]) -> pd.DataFrame:
    """A table with game and puzzle columns. An index of labels, not row numbers, is one more."""
    if isinstance(puzzles, pd.DataFrame):
        table = puzzles
    elif len(table := tabulate(positions := positions_in(puzzles))) < len(positions):
        raise KeyboardInterrupt  # which tabulate heard: a short file must not pass for the whole
    table = _with_text_headers(table)
    names = table.index.names
    labels = names != [None] or not (table.empty or table.index.dtype.kind in "iu")
    if labels and (levels := [i for i, name in enumerate(names) if name not in table.columns]):
        table = _with_text_headers(table.reset_index(levels))
    if missing := [name for name in ("game", "puzzle") if name not in table.columns]:
        advice = "Write a table that lists no puzzles with its own to_excel or to_csv."
        if f"{missing[0]}_x" in table.columns:
            advice = 'A merge renamed it. Merge with suffixes=("", "_set").'
        raise ValueError(f"The table has no column {missing[0]!r}. {advice}")
    if table.columns.has_duplicates:
        raise ValueError("The table has two columns of the same name. Rename or remove one.")
    return _without_types(table)


def _with_text_headers(table: pd.DataFrame) -> pd.DataFrame:
    return table.set_axis([_header(name) for name in table.columns], axis="columns")


def _header(name: Any) -> str:
    """pivot names columns by numbers, and agg by pairs: ("ms", "mean") becomes ms_mean."""
    if isinstance(name, tuple):
        return "_".join(str(part) for part in name if str(part))
    return str(name)


def _without_types(table: pd.DataFrame) -> pd.DataFrame:
    """A file that pandas read still has our types, as the header of an empty column."""
    headers = [name for name in table.columns if name.startswith(TYPES_HEADER + "{")]
    return table.drop(columns=[name for name in headers if table[name].nunique() <= 1])


def _without_version(table: pd.DataFrame) -> pd.DataFrame:
    """A file that pandas read still has our mark as a column."""
    if VERSION_COLUMN not in table.columns:
        return table
    if not table[VERSION_COLUMN].dropna().isin(range(1, FORMAT_VERSION + 1)).all():
        raise ValueError(f"The file needs the column name {VERSION_COLUMN!r}. Rename yours.")
    return table.drop(columns=VERSION_COLUMN)


def _loss(table: pd.DataFrame, path: Path, progress: Progress) -> str:
    """What the file at `path` lacks of the table, if anything."""
    try:
        loaded, doubts = read(path, None, None, None, progress)
    except ValueError as error:
        return str(error)
    for name, column in table.items():
        if name not in loaded.columns:
            return f"The column name {name!r} would change. Rename it."
        before, after = values_of(column), values_of(loaded[name])
        if column.dtype != loaded[name].dtype or not same(before, after):
            odd = (a for a, b in zip(before, after, strict=False) if not same(a, b))
            return (
                f"Column {name!r}: this kind of file cannot hold {next(odd, column.dtype)!r:.60}. "
                "Save as .json, or drop the column."
            )
    if list(loaded.columns) != list(table.columns):
        return "Its columns would change."
    return " ".join(doubts)
