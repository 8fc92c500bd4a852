"""CSV: written one way, and read in the many ways that spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.files.tables.cells import escape, too_long, unescape
from puzzlewidgets.files.tables.raw_table import (
    TITLE_LINES,
    RawRow,
    RawTable,
    find_table,
    is_header,
    stored_rows,
)
from puzzlewidgets.table.decoding import decode


def write(
    path: Path, names: list[str], rows: Iterable[Sequence[Any]], types: dict[str, str] | None
) -> None:
    escaped = (map(_escaped, row) for row in stored_rows(names, rows, types))
    write_plain(path, escaped, "utf-8-sig")  # Excel takes a file for UTF-8 only if it has a BOM


def write_plain(path: Path, rows: Iterable[Iterable[Any]], encoding: str = "utf-8") -> None:
    """Cells as they are, for another program."""
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file).writerows(rows)


def _escaped(cell: Any) -> Any:
    if not isinstance(cell, str):
        return f"'{cell}" if too_long(cell) else cell
    if len(cell) >= csv.field_size_limit():
        raise ValueError("A cell is too long for a CSV file. Save as .json instead.")
    return escape(cell)


def read(path: Path, encoding: str | None, progress: Progress) -> RawTable:
    text, doubts = decode(path.read_bytes(), encoding)
    top = list(islice(io.StringIO(text, newline=""), TITLE_LINES))
    for above, line in enumerate(top):
        delimiter = _header_delimiter(line)
        if delimiter is None:
            continue
        title = "".join(top[:above])
        rows = _rows(text.removeprefix(title), delimiter, above)
        rows = with_progress(rows, text.count("\n") - above, "rows read", progress)
        table = find_table(rows, decimal="." if delimiter == "," else None)
        if table:
            return table._replace(doubts=doubts)
    lines = enumerate(io.StringIO(text, newline=None), 1)
    return RawTable(None, [(number, [line.rstrip("\n")]) for number, line in lines], doubts=doubts)


def _header_delimiter(line: str) -> str | None:
    """The delimiter that makes a header of this line, with the most columns. None if none does."""
    widths = {}
    for delimiter in ",;\t|":
        cells = next(csv.reader([line[:50_000]], delimiter=delimiter, skipinitialspace=True), [])
        if is_header(cells):
            widths[delimiter] = len(cells)
    return max(widths, key=lambda delimiter: widths[delimiter], default=None)


def _rows(text: str, delimiter: str, above: int) -> Iterator[RawRow]:
    # Spaces that begin a cell may be a board's empty cells, so they go only before a quote.
    padded = bool(re.search(rf'[{delimiter}] +"', text))
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, strict=True, skipinitialspace=padded
    )
    number = above
    try:
        for number, cells in enumerate(reader, above + 1):
            yield number, [unescape(cell) if "'" in cell else cell for cell in cells]
    except csv.Error as error:
        raise ValueError(f"Row {number + 1} has a stray or unclosed quote ({error}).") from None
