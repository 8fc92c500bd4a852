"""A file's cells by column, and the steps from there to a puzzle table, in their order."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

from puzzlewidgets.core import Game, Status, game_of
from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.files.tables.cells import (
    BadCell,
    Text,
    decimal_mark,
    is_blank,
    read_by_looks,
    read_cell,
    read_each,
)
from puzzlewidgets.files.tables.column_types import restored
from puzzlewidgets.files.tables.raw_table import FORMAT_VERSION, VERSION_COLUMN, RawTable
from puzzlewidgets.table.frame import LEADING, column_of, column_types
from puzzlewidgets.table.rows import puzzle_id

Series: TypeAlias = "pd.Series[Any]"
MUST_BE_COUNTS = ("fewest", "max_moves")  # answers rest on these
AS_IT_LOOKS = " The column is read as it looks."
_STATUSES = {status.value for status in Status}


class Columns:
    """The cells under each header. Its errors and `doubts` name a cell's row and column."""

    def __init__(self, raw: RawTable) -> None:
        self.cells = _cells_by_header(raw)
        self.declared = raw.types or {}
        self.decimal = raw.decimal
        self.doubts: dict[str, str] = {}  # the first for each column
        self.length = len(raw.rows)
        self._row_numbers = [number for number, _ in raw.rows]

    def other_than(self, names: Container[str]) -> list[str]:
        return [name for name in self.cells if name not in names]

    def cell(self, name: str, place: int) -> Any:
        return self.cells[name][place] if name in self.cells else None

    def put(self, name: str, place: int, value: Any) -> None:
        """Set a cell. A missing column is added, unless the file declares its columns."""
        if name not in self.cells:
            if self.declared:
                return
            self.cells[name] = [None] * self.length
        self.cells[name][place] = value

    def rename(self, new_names: Mapping[str, str]) -> None:
        renamed = {}
        for old_name, cells in self.cells.items():
            name = new_names.get(old_name, old_name)
            if name in renamed:
                raise _named_twice(name)
            renamed[name] = cells
        self.cells = renamed

    def read(self, name: str, read: Callable[[Any], Any]) -> list[Any]:
        """What `read` gives for each cell. A missing column counts as an empty one."""
        try:
            return read_each(self.cells.get(name, [None] * self.length), read)
        except BadCell as fault:
            raise self.error(name, fault) from None

    def error(self, name: str, fault: BadCell) -> ValueError:
        return ValueError(self._worded(name, fault))

    def doubt(self, name: str, fault: BadCell, outcome: str = "") -> None:
        self.doubts.setdefault(name, self._worded(name, fault) + outcome)

    def _worded(self, name: str, fault: BadCell) -> str:
        row = f"Row {self._row_numbers[fault.place]}" if self.length else "The header"
        return f"{row}, column {name}: {str(fault).rstrip('.')}."


def _cells_by_header(raw: RawTable) -> dict[str, list[Any]]:
    header = raw.header or []
    for number, cells in raw.rows:
        if not all(map(is_blank, cells[len(header) :])):
            raise ValueError(
                f"Row {number} has {len(cells)} cells, but the header has {len(header)}."
            )
    columns = {}
    rows = (cells[: len(header)] for _, cells in raw.rows)
    for number, (title, *cells) in enumerate(zip_longest(header, *rows), 1):
        name = str(title) if type(title) is Text else str(title).strip()
        if name in columns:
            raise _named_twice(name)
        if name:
            columns[name] = cells
        elif not all(map(is_blank, cells)):
            columns[f"column {number}"] = cells
    return columns


def _named_twice(name: str) -> ValueError:
    return ValueError(f"The header has two columns called {name!r}. Rename or remove one.")


def take_versions(columns: Columns) -> list[bool]:
    """Remove the version column, and say of each row whether it must load just as it was saved.

    Those of version 2 must. A row that someone added below them has no version, and is tidied.
    """
    versions = columns.read(VERSION_COLUMN, _read_version)
    columns.cells.pop(VERSION_COLUMN, None)
    if not columns.declared:
        return [False] * columns.length
    return [version > 1 for version in versions]


def _read_version(cell: Any) -> int:
    version: int = read_cell(cell, int, ".") or 0
    if version > FORMAT_VERSION:
        raise ValueError(f"format {version} is newer than this puzzlewidgets. Upgrade it")
    return version


def read_games(columns: Columns, default: Game | None) -> list[Game]:
    """Each row's game."""
    return columns.read("game", lambda cell: _read_game(cell, default))


def _read_game(cell: Any, default: Game | None) -> Game:
    if is_blank(cell):
        if default is None:
            raise ValueError("no game is named. Fill that column, or pass game=match3 or the like")
        return default
    try:
        return game_of(str(cell).strip())
    except ValueError:
        return game_of(str(cell).lower().replace("-", "").replace(" ", ""))


class CheckedRow(NamedTuple):
    place: int  # among the rows, from 0
    game: Game
    text: str  # the puzzle, as its game writes it


def checked_rows(columns: Columns, games: list[Game], progress: Progress) -> Iterator[CheckedRow]:
    """The rows, each once its puzzle has been found legal."""
    cached_text = cache(_puzzle_text)
    for place, game in enumerate(with_progress(games, len(games), "rows checked", progress)):
        cell = columns.cell("puzzle", place)
        try:
            if isinstance(cell, str):
                text = cached_text(game, str(cell))
            else:  # such as a JSON list of rows, which is no key for a cache
                text = _puzzle_text(game, cell)
        except (ValueError, TypeError) as error:
            raise columns.error("puzzle", BadCell(place, error)) from None
        yield CheckedRow(place, game, text)


def _puzzle_text(game: Game, cell: Any) -> str:
    if isinstance(cell, int | float):
        raise ValueError(f"{cell} is stored as a number, which drops zeros. Make it text")
    return str(game.parse(cell or ""))


def tidy_row(columns: Columns, row: CheckedRow) -> None:
    """Spell the game, puzzle and status in the usual way, and give the row an id if it has none.

    A status that is none of ours raises BadCell, once the rest is done.
    """
    columns.put("game", row.place, row.game.name)
    columns.put("puzzle", row.place, row.text)
    stored_id = columns.cell("id", row.place)
    if is_blank(stored_id) or stored_id == "":
        columns.put("id", row.place, puzzle_id(row.game.name, row.text))
    _tidy_status(columns, row)


def _tidy_status(columns: Columns, row: CheckedRow) -> None:
    """A row with no status is solved if it has a length."""
    cell = columns.cell("status", row.place)
    status = "" if cell is None else str(cell).strip().lower()
    if not status:
        has_length = any(map(str.isdigit, str(columns.cell("fewest", row.place))))
        status = "solved" if has_length else "unknown"
    if status not in _STATUSES:
        raise BadCell(row.place, f"{status!r} is not solved, impossible or unknown")
    columns.put("status", row.place, status)


class ColumnReader:
    """Reads a column by the type that the file declares, by its name, or by its looks."""

    def __init__(self, columns: Columns, games: list[Game]) -> None:
        self._columns = columns
        self._games = games
        self._types = column_types(games)
        fractions = []
        for name, cells in columns.cells.items():
            if self._types.get(name) is float:
                fractions += cells
        self._shown_mark = decimal_mark(fractions)  # our own fractions speak for the whole file

    def declared_columns(self) -> dict[str, Series]:
        """The columns that still fit their declared types. One that does not gets a doubt."""
        values = {}
        for name, cells in self._columns.cells.items():
            if name not in self._columns.declared:
                continue
            try:
                values[name] = restored(cells, self._columns.declared[name], self._mark_of(cells))
            except BadCell as fault:
                self._columns.doubt(name, fault, AS_IT_LOOKS)
        return values

    def by_name(self, name: str) -> Series:
        """With the type that the library gives this name, if any. BadCell if a cell has another."""
        if name == "game":
            return column_of(name, [game.name for game in self._games], self._types)
        if name not in self._types:
            return self.by_looks(name)
        cells = self._columns.cells[name]
        try:
            values = read_each(cells, lambda x: read_cell(x, self._types[name], self._shown_mark))
        except BadCell:
            if name in MUST_BE_COUNTS or not _are_words(cells):
                raise
            return self.by_looks(name)  # a user's own column, such as sample = pilot or main
        return column_of(name, values, self._types)

    def by_looks(self, name: str) -> Series:
        cells = self._columns.cells[name]
        return column_of(name, read_by_looks(cells, self._mark_of(cells)), self._types)

    def table(self, values: Mapping[str, Series]) -> pd.DataFrame:
        """The columns in the file's order. Unless it declares its columns, ours come first."""
        table = {}
        if not self._columns.declared:
            empty = [None] * self._columns.length
            table = {name: column_of(name, empty, self._types) for name in LEADING}
        for name in self._columns.cells:
            table[name] = values[name]
        return pd.DataFrame(table)

    def _mark_of(self, cells: Sequence[Any]) -> str | None:
        return decimal_mark(cells) or self._shown_mark or self._columns.decimal


def _are_words(cells: Sequence[Any]) -> bool:
    return all(is_blank(cell) or any(map(str.isalpha, str(cell))) for cell in cells)
