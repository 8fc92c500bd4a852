"""Read a puzzle table: exactly if `save` wrote it, and tolerantly if anyone else did."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from puzzlewidgets.core import Game, Size, game_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.files import disk
from puzzlewidgets.files.tables import puzzlegen_batch, typed_list
from puzzlewidgets.files.tables.cells import BadCell, is_blank
from puzzlewidgets.files.tables.columns import (
    AS_IT_LOOKS,
    MUST_BE_COUNTS,
    CheckedRow,
    ColumnReader,
    Columns,
    checked_rows,
    read_games,
    take_versions,
    tidy_row,
)
from puzzlewidgets.files.tables.formats import format_for
from puzzlewidgets.files.tables.raw_table import VERSION_COLUMN, simplified
from puzzlewidgets.table.frame import column_types

OUR_HEADERS = {"game", "puzzle", VERSION_COLUMN}  # every file that `save` wrote has these


def load(
    path: str | Path,
    *,
    game: Any = None,
    size: Size | None = None,
    encoding: str | None = None,
    progress: Progress = True,
) -> pd.DataFrame:
    """Read a puzzle table from a file that `save` wrote, or that someone typed.

    Parameters
    ----------
    path : str or Path
        A .csv, .txt, .xlsx or .json file of up to 100 MB.
    game : module or Game, optional
        The game, if the file has no `game` column. Then a plain list of puzzles will do.
    size : (int, int), optional
        The grid's rows and columns, for a CSV from puzzlegen, which does not store them.
    encoding : str, optional
        A text file's encoding, such as "cp1251". UTF-8, UTF-16 and Windows-1252 need none.
    progress : bool or function
        False hides the bar. A function is called in its place with the count of rows done.

    Returns
    -------
    DataFrame
        A puzzle table. Nothing is solved: use `tabulate` for that, or `verify` to check it.

    Raises
    ------
    ValueError
        If the file is broken or ambiguous. The message names the row and the cause.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.build_set(match3, {2: 2, 3: 2})
    >>> pw.save(table, "set.csv")
    >>> pw.load("set.csv").equals(table)
    True
    """
    path = disk.named(path)
    try:
        default_game = None if game is None else game_of(game)
        table, doubts = read(path, default_game, size, encoding, progress)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    for doubt in doubts:
        warnings.warn(f"{path.name}: {doubt}", stacklevel=2)
    return table


def read(
    path: Path, game: Game | None, size: Size | None, encoding: str | None, progress: Progress
) -> tuple[pd.DataFrame, list[str]]:
    """The table, and what had to be guessed. `game` is that of the rows that name none."""
    file_format = format_for(path)
    disk.check_size(path.stat().st_size)
    raw = file_format.read(path, encoding, progress)
    if raw.header is None:
        raw = typed_list.with_header(raw, game)
    elif "puzzle" not in map(simplified, raw.header):
        raw = puzzlegen_batch.with_puzzles(raw, size)
    columns = Columns(raw)
    if OUR_HEADERS.issubset(columns.cells):
        table = _read_exact(columns, game, progress)
    else:
        table = _read_tolerant(columns, game, progress)
    return table, [*raw.doubts, *columns.doubts.values()]


def _read_exact(columns: Columns, game: Game | None, progress: Progress) -> pd.DataFrame:
    """Our own file, whose headers and cells are as their owner wants them: Form is not form.

    So a cell that does not suit its column is kept, with a warning.
    """
    verbatim = take_versions(columns)
    games = read_games(columns, game)
    for row in checked_rows(columns, games, progress):
        try:
            if not verbatim[row.place]:
                tidy_row(columns, row)
        except BadCell as fault:
            columns.doubt("status", fault)

    reader = ColumnReader(columns, games)
    values = reader.declared_columns()
    for name in columns.other_than(values):
        try:
            values[name] = reader.by_name(name)
        except BadCell as fault:
            if name in MUST_BE_COUNTS:
                raise columns.error(name, fault) from None
            columns.doubt(name, fault, AS_IT_LOOKS)
            values[name] = reader.by_looks(name)
    return reader.table(values)


def _read_tolerant(columns: Columns, game: Game | None, progress: Progress) -> pd.DataFrame:
    """Anyone else's file, or ours with its headers edited. "Max Moves" is taken for max_moves.

    Since such a column is taken for ours, a cell that does not suit it is an error.
    """
    _respell_headers(columns, [*OUR_HEADERS, *columns.declared])
    verbatim = take_versions(columns)
    games = read_games(columns, game)
    _respell_headers(columns, column_types(games))
    for row in checked_rows(columns, games, progress):
        _compare_rules(columns, row)
        try:
            if not verbatim[row.place]:
                tidy_row(columns, row)
        except BadCell as fault:
            raise columns.error("status", fault) from None

    reader = ColumnReader(columns, games)
    values = reader.declared_columns()
    for name in columns.other_than(values):
        try:
            values[name] = reader.by_name(name)
        except BadCell as fault:
            raise columns.error(name, fault) from None
    return reader.table(values)


def _respell_headers(columns: Columns, known: Iterable[str]) -> None:
    """Give the `known` columns their usual names. Other headers stay as they were typed."""
    usual = {_letters(name): name for name in known if name not in columns.cells}
    typed = columns.other_than(columns.declared)
    columns.rename({name: usual.get(_letters(name), name) for name in typed})


def _letters(name: str) -> str:
    return simplified(name).replace("_", "")


def _compare_rules(columns: Columns, row: CheckedRow) -> None:
    """A puzzle's rules are in its text, so a rule that is typed in a column changes nothing."""
    for name in row.game.parameters.rules:
        cell = columns.cell(name, row.place)
        if is_blank(cell):
            continue
        rule = row.game.parse(row.text).keywords().get(name)
        if str(cell).strip().lower() != str(rule).lower():
            advice = f"To change that, add {name}={cell} to its text"
            columns.doubt(name, BadCell(row.place, f"the puzzle has {name}={rule}. {advice}"))
