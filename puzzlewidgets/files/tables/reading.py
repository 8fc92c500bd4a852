"""From a sheet's cells to a puzzle table."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import zip_longest
from typing import Any

import pandas as pd

from puzzlewidgets.core import Game, Status, game_of
from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.files.tables.column_types import restored
from puzzlewidgets.files.tables.raw_table import (
    FORMAT_VERSION,
    VERSION_COLUMN,
    RawTable,
    is_blank,
    simplified,
)
from puzzlewidgets.files.tables.values import (
    BadCell,
    Text,
    decimal_mark,
    each,
    read_extra,
    read_known,
)
from puzzlewidgets.table.frame import column_types, table_of
from puzzlewidgets.table.rows import puzzle_id

Columns = dict[str, Sequence[Any]]
NEEDED = ("fewest", "max_moves")  # answers rest on these, so they can be nothing but counts
_STATUSES = {status.value for status in Status}


class Reading:
    """A fault raises ValueError with its row and column. What was guessed goes in `doubts`."""

    def __init__(self, sheet: RawTable, fallback: Game | None, progress: Progress) -> None:
        self.sheet, self.fallback, self.progress = sheet, fallback, progress
        self.doubts: dict[str, str] = {}  # the first for each column
        self.declared = sheet.types or {}
        self.columns = _columns(sheet)
        # Headers that `save` wrote are as their owner wants them: Form is not form.
        self.saved = {"game", "puzzle", VERSION_COLUMN} <= self.columns.keys()

    def table(self) -> pd.DataFrame:
        self._adopt({"game", "puzzle", VERSION_COLUMN, *self.declared})
        versions = self._each(VERSION_COLUMN, _version)
        self.columns.pop(VERSION_COLUMN, None)
        games = self._each("game", self._game)
        types = column_types({game.name: game for game in games}.values())
        self._adopt(types)
        self._complete(games, versions)
        floats = (cells for name, cells in self.columns.items() if types.get(name) is float)
        self.mark = decimal_mark(cell for cells in floats for cell in cells)
        exact = {n: c for n in self.columns if (c := self._as_declared(n)) is not None}
        values = {n: self._as_seen(n, types.get(n)) for n in self.columns if n not in exact}
        values["game"] = [game.name for game in games]
        rows = [dict(zip(values, row, strict=True)) for row in zip(*values.values(), strict=True)]
        table = table_of(rows, values)
        if self.declared:
            return pd.DataFrame({n: exact[n] if n in exact else table[n] for n in self.columns})
        return table

    def _complete(self, games: list[Game], versions: list[int]) -> None:
        """Check each puzzle. Unless its row is exact, tidy it and give it an id and a status."""
        cells = {name: list(self._cells(name)) for name in ("id", "game", "puzzle", "status")}
        lengths, tidied, id_for = self._cells("fewest"), cache(_tidied), cache(puzzle_id)
        for i, game in enumerate(with_progress(games, len(games), "rows checked", self.progress)):
            typed = cells["puzzle"][i]
            try:
                text = (tidied if isinstance(typed, str) else _tidied)(game, typed)
            except (ValueError, TypeError) as error:
                raise ValueError(self._at("puzzle", BadCell(i, error))) from None
            if not self.saved:
                self._compare_rules(i, game, text)
            if not (self.declared and versions[i] > 1):
                cells["game"][i], cells["puzzle"][i] = game.name, text
                cells["status"][i] = self._status(i, cells["status"][i], lengths[i])
                if is_blank(cells["id"][i]) or cells["id"][i] == "":
                    cells["id"][i] = id_for(game.name, text)
        self.columns |= {n: c for n, c in cells.items() if n in self.columns or not self.declared}

    def _status(self, i: int, cell: Any, fewest: Any) -> Any:
        status = "" if cell is None else str(cell).strip().lower()
        if not status:
            return "solved" if any(map(str.isdigit, str(fewest))) else "unknown"
        if status in _STATUSES:
            return status
        fault = BadCell(i, f"{status!r} is not solved, impossible or unknown")
        if not self.saved:
            raise ValueError(self._at("status", fault))
        self._doubt("status", fault)
        return cell

    def _compare_rules(self, i: int, game: Game, text: str) -> None:
        for name in game.parameters.rules:
            if name in self.columns and not is_blank(cell := self.columns[name][i]):
                rule = game.parse(text).keywords().get(name)
                if str(cell).strip().lower() != str(rule).lower():
                    advice = f"To change that, add {name}={cell} to its text"
                    self._doubt(name, BadCell(i, f"the puzzle has {name}={rule}. {advice}"))

    def _as_declared(self, name: str) -> "pd.Series[Any] | None":
        if name not in self.declared:
            return None
        try:
            return restored(self.columns[name], self.declared[name], self._mark(name))
        except BadCell as fault:
            self._doubt(name, fault, " The column is read as it looks.")
            return None

    def _as_seen(self, name: str, kind: type | None) -> list[Any]:
        cells = self.columns[name]
        if kind is not None:
            try:
                return each(cells, lambda cell: read_known(cell, kind, self.mark))
            except BadCell as fault:
                # A column of one's own may share a name with ours: sample = pilot or main.
                words = all(is_blank(c) or any(map(str.isalpha, str(c))) for c in cells)
                if name in NEEDED or not (words or self.saved):
                    raise ValueError(self._at(name, fault)) from None
                if not words:
                    self._doubt(name, fault, " The column is read as it looks.")
        return read_extra(cells, self._mark(name))

    def _mark(self, name: str) -> str | None:
        return decimal_mark(self.columns[name]) or self.mark or self.sheet.decimal

    def _adopt(self, known: Iterable[str]) -> None:
        """Give these columns their usual names. Other headers stay as they were typed."""
        if self.saved:
            return
        spelled = {_letters(name): name for name in known if name not in self.columns}
        columns: Columns = {}
        for title, cells in self.columns.items():
            name = title if title in self.declared else spelled.get(_letters(title), title)
            if name in columns:
                raise _twice(name)
            columns[name] = cells
        self.columns = columns

    def _game(self, cell: Any) -> Game:
        if is_blank(cell):
            if self.fallback is None:
                raise ValueError(
                    "no game is named. Fill that column, or pass game=match3 or the like"
                )
            return self.fallback
        try:
            return game_of(str(cell).strip())
        except ValueError:
            return game_of(str(cell).lower().replace("-", "").replace(" ", ""))

    def _cells(self, name: str) -> Sequence[Any]:
        return self.columns.get(name) or [None] * len(self.sheet.lines)

    def _each(self, name: str, read: Callable[[Any], Any]) -> list[Any]:
        try:
            return each(self._cells(name), read)
        except BadCell as fault:
            raise ValueError(self._at(name, fault)) from None

    def _doubt(self, column: str, fault: BadCell, outcome: str = "") -> None:
        self.doubts.setdefault(column, self._at(column, fault) + outcome)

    def _at(self, column: str, fault: BadCell) -> str:
        row = f"Row {self.sheet.lines[fault.index][0]}" if self.sheet.lines else "The header"
        return f"{row}, column {column}: {str(fault).rstrip('.')}."


def _columns(sheet: RawTable) -> Columns:
    header = sheet.header or []
    for number, cells in sheet.lines:
        if not all(map(is_blank, cells[len(header) :])):
            raise ValueError(
                f"Row {number} has {len(cells)} cells, but the header has {len(header)}."
            )
    columns: Columns = {}
    lines = (cells[: len(header)] for _, cells in sheet.lines)
    for i, (title, *cells) in enumerate(zip_longest(header, *lines), 1):
        name = str(title) if type(title) is Text else str(title).strip()
        if name in columns:
            raise _twice(name)
        if name or not all(map(is_blank, cells)):
            columns[name or f"column {i}"] = cells
    return columns


def _tidied(game: Game, typed: Any) -> str:
    if isinstance(typed, int | float):
        raise ValueError(f"{typed} is stored as a number, which drops zeros. Make it text")
    return str(game.parse(str(typed) if type(typed) is Text else typed or ""))


def _letters(name: str) -> str:
    return simplified(name).replace("_", "")


def _twice(name: str) -> ValueError:
    return ValueError(f"The header has two columns called {name!r}. Rename or remove one.")


def _version(cell: Any) -> int:
    if (version := read_known(cell, int, ".") or 0) > FORMAT_VERSION:
        raise ValueError(f"format {version} is newer than this puzzlewidgets. Upgrade it")
    return version
