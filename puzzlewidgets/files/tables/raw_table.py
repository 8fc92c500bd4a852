"""What every format is read into and written from: a header, and numbered rows of cells."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from puzzlewidgets.files.tables.cells import is_blank

FORMAT_VERSION = 2  # it adds the columns' types, and is written only for a table that needs them
VERSION_COLUMN = "format_version"
TYPES_HEADER = "column_types="  # then JSON, over an empty column: no sorting of rows can move it
TITLE_LINES = 100  # how far down the header may be
MOST_COLUMNS = 16_384  # as in a spreadsheet
FREE_CELLS = 500_000  # past these, a file must hold a tenth of its table's cells

RawRow = tuple[int, list[Any]]  # a row's number as an editor shows it, and its cells


class RawTable(NamedTuple):
    header: list[Any] | None  # None for a plain list of puzzles, whose rows include blank ones
    rows: list[RawRow]
    decimal: str | None = "."  # the mark to suppose where the numbers themselves leave it open
    types: dict[str, str] | None = None  # each column's, if the file declares them
    doubts: tuple[str, ...] = ()  # what the reader had to guess


def simplified(name: Any) -> str:
    """A header in one spelling, so that "Max Moves" and "max_moves" are the same."""
    return re.sub(r"[\s_-]+", "_", str(name).strip().lower())


def is_header(cells: list[Any]) -> bool:
    names = {simplified(cell) for cell in cells if cell}
    return "puzzle" in names or {"positions", "colors"} <= names


def find_table(rows: Iterable[RawRow], decimal: str | None) -> RawTable | None:
    """The table among these rows, without titles above it or empty rows. None if there is none."""
    filled = ((number, cells) for number, cells in rows if not all(map(is_blank, cells)))
    for _, cells in islice(filled, TITLE_LINES):
        if is_header(cells):
            header, types = _names_and_types(cells)
            return RawTable(header, list(bounded(filled, len(header))), decimal, types)
    return None


def _names_and_types(cells: list[Any]) -> tuple[list[Any], dict[str, str] | None]:
    names = ["" if cell is None else cell for cell in cells]
    types = None
    for i, name in enumerate(names):
        if is_types_header(name):
            names[i] = ""
            try:
                types = checked_types(json.loads(name.removeprefix(TYPES_HEADER)))
            except (ValueError, RecursionError):
                raise ValueError("The column_types header is damaged. Delete it.") from None
    return names, types


def is_types_header(name: Any) -> bool:
    return str(name).startswith(TYPES_HEADER + "{")


def version_for(types: dict[str, str] | None) -> int:
    return FORMAT_VERSION if types else 1


def stored_rows(
    names: list[str], rows: Iterable[Sequence[Any]], types: dict[str, str] | None
) -> Iterator[list[Any]]:
    """The header and rows of a CSV file or a workbook."""
    header = [*names, VERSION_COLUMN]
    last_cells: list[Any] = [version_for(types)]
    if types:
        header.append(TYPES_HEADER + json.dumps(types, ensure_ascii=False))
        last_cells.append(None)
    yield header
    for row in rows:
        yield [*row, *last_cells]


def checked_types(types: Any) -> dict[str, str]:
    if not (isinstance(types, dict) and all(isinstance(kind, str) for kind in types.values())):
        raise ValueError("column_types must give a type's name for each column.")
    return types


def bounded(rows: Iterable[RawRow], width: int) -> Iterator[RawRow]:
    """The rows, for as long as the table that they make is in proportion to its file."""
    spanned = stored = 0
    check_shape(width, spanned, stored)
    for number, cells in rows:
        spanned += max(width, len(cells))
        stored += len(cells) - cells.count(None)
        check_shape(width, spanned, stored)
        yield number, cells


def check_shape(columns: int, spanned: int, stored: int) -> None:
    if columns > MOST_COLUMNS:
        raise ValueError(f"It has {columns:,} columns, past the limit of {MOST_COLUMNS:,}.")
    if spanned > FREE_CELLS + 10 * stored:
        raise ValueError(
            f"It spans over {FREE_CELLS:,} cells, and under a tenth of them are filled. "
            "Remove stray cells, and give each row the same columns."
        )
