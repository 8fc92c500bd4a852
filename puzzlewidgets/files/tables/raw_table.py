"""What every format is read into and written from: a header, and numbered rows of cells."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

FORMAT_VERSION = 2  # it adds the columns' types, and is written only for a table that needs them
VERSION_COLUMN = "format_version"
TYPES_HEADER = "column_types="  # then JSON, over an empty column: no sorting of rows can move it
TITLE_LINES = 100  # how far down the header may be
MOST_COLUMNS = 16_384  # as in a spreadsheet
FREE_CELLS = 500_000  # past these, a file must hold a tenth of its table's cells

RawRow = tuple[int, list[Any]]  # a row's number as an editor shows it, and its cells


class RawTable(NamedTuple):
    header: list[Any] | None  # None for a plain list of puzzles, whose lines include blank ones
    lines: list[RawRow]
    decimal: str | None = "."  # the mark to suppose where the numbers themselves leave it open
    types: dict[str, str] | None = None
    doubts: tuple[str, ...] = ()  # what the reader had to guess


def simplified(name: Any) -> str:
    """ " Max Moves " and "max_moves" are the same header."""
    return re.sub(r"[\s_-]+", "_", str(name).strip().lower())


def is_header(cells: list[Any]) -> bool:
    names = {simplified(cell) for cell in cells if cell}
    return "puzzle" in names or {"positions", "colors"} <= names


def is_blank(cell: Any) -> bool:
    return cell is None or (type(cell) is str and not cell.strip())


def sheet_of(lines: Iterable[RawRow], decimal: str | None) -> RawTable | None:
    """The table among these lines, without titles above it or empty rows. None if there is none."""
    filled = (line for line in lines if not all(map(is_blank, line[1])))
    header = next((cells for _, cells in islice(filled, TITLE_LINES) if is_header(cells)), None)
    if header is None:
        return None
    header, types = ["" if name is None else name for name in header], None
    for i, name in enumerate(header):
        if str(name).startswith(TYPES_HEADER + "{"):
            try:
                header[i], types = "", checked_types(json.loads(name.removeprefix(TYPES_HEADER)))
            except (ValueError, RecursionError):
                raise ValueError("The column_types header is damaged. Delete it.") from None
    return RawTable(header, list(bounded(filled, len(header))), decimal, types)


def version_for(types: dict[str, str] | None) -> int:
    return FORMAT_VERSION if types else 1


def stored_lines(
    names: list[str], rows: Iterable[Sequence[Any]], types: dict[str, str] | None
) -> Iterator[list[Any]]:
    """The header and rows of a CSV file or a workbook."""
    declared = [TYPES_HEADER + json.dumps(types, ensure_ascii=False)] if types else []
    yield [*names, VERSION_COLUMN, *declared]
    yield from ([*row, version_for(types), *[None] * len(declared)] for row in rows)


def checked_types(types: Any) -> dict[str, str]:
    if not (isinstance(types, dict) and all(isinstance(kind, str) for kind in types.values())):
        raise ValueError("column_types must give a type's name for each column.")
    return types


def bounded(lines: Iterable[RawRow], width: int) -> Iterator[RawRow]:
    """The lines, for as long as the table that they make is in proportion to its file."""
    cells = stored = 0
    check_shape(width, cells, stored)
    for line in lines:
        cells += max(width, len(line[1]))
        stored += len(line[1]) - line[1].count(None)
        check_shape(width, cells, stored)
        yield line


def check_shape(columns: int, cells: int, stored: int) -> None:
    if columns > MOST_COLUMNS:
        raise ValueError(f"It has {columns:,} columns, past the limit of {MOST_COLUMNS:,}.")
    if cells > FREE_CELLS + 10 * stored:
        raise ValueError(
            f"It spans over {FREE_CELLS:,} cells, and under a tenth of them are filled. "
            "Remove stray cells, and give each row the same columns."
        )
