"""CSV: written one way, and read in the many ways that spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.files.tables.raw_table import (
    TITLE_LINES,
    RawRow,
    RawTable,
    is_header,
    sheet_of,
    stored_lines,
)
from puzzlewidgets.files.tables.values import escape, too_long, unescape
from puzzlewidgets.table.decoding import decode


def write(
    path: Path, names: list[str], rows: Iterable[Sequence[Any]], types: dict[str, str] | None
) -> None:
    lines = stored_lines(names, rows, types)
    # Excel takes a file for UTF-8 only if it has a BOM.
    write_plain(path, (map(_escaped, line) for line in lines), "utf-8-sig")


def write_plain(path: Path, lines: Iterable[Iterable[Any]], encoding: str = "utf-8") -> None:
    """Cells as they are, for another program."""
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file).writerows(lines)


def _escaped(cell: Any) -> Any:
    if not isinstance(cell, str):
        return f"'{cell}" if too_long(cell) else cell
    if len(cell) >= csv.field_size_limit():
        raise ValueError("A cell is too long for a CSV file. Save as .json instead.")
    return escape(cell)


def read(path: Path, encoding: str | None, progress: Progress) -> RawTable:
    text, doubts = decode(path.read_bytes(), encoding)
    top = list(islice(io.StringIO(text, newline=""), TITLE_LINES))
    for number, line in enumerate(top):
        splits = {
            mark: next(csv.reader([line[:50_000]], delimiter=mark, skipinitialspace=True), [])
            for mark in ",;\t|"
        }
        if marks := [mark for mark, cells in splits.items() if is_header(cells)]:
            delimiter = max(marks, key=lambda mark: len(splits[mark]))
            lines = _lines(text[len("".join(top[:number])) :], delimiter, number)
            decimal = "." if delimiter == "," else None
            lines = with_progress(lines, text.count("\n") - number, "rows read", progress)
            if sheet := sheet_of(lines, decimal):
                return sheet._replace(doubts=doubts)
    typed = enumerate(io.StringIO(text, newline=None), 1)
    return RawTable(None, [(number, [line.rstrip("\n")]) for number, line in typed], doubts=doubts)


def _lines(text: str, delimiter: str, above: int) -> Iterator[RawRow]:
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
