"""Excel workbooks. Text is stored as text, and no formula is ever worked out."""

import math
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from puzzlewidgets.files import disk
from puzzlewidgets.files.sheet import Line, Sheet, sheet_of
from puzzlewidgets.files.values import Text, escape

LONGEST_CELL = 32_767
UNPACKED = 5  # how many times the size limit a workbook may unpack to


def write(path: Path, header: list[str], rows: Iterable[list[Any]]) -> None:
    rows = [header, *rows]
    for number, row in enumerate(rows, 1):
        for text in (cell for cell in row if isinstance(cell, str)):
            if len(text) > LONGEST_CELL or ILLEGAL_CHARACTERS_RE.search(text):
                raise ValueError(
                    f"Row {number} has text that a workbook cannot hold (a control character, or "
                    f"over {LONGEST_CELL:,} characters). Save as .json instead."
                )
    book = Workbook(write_only=True)
    page = book.create_sheet("puzzles")
    page.freeze_panes = "A2"
    for i, column in enumerate(zip(*rows[:50], strict=True), 1):
        width = max(len(str(cell)) for cell in column)
        page.column_dimensions[get_column_letter(i)].width = min(width, 40) + 3
    for number, row in enumerate(rows):
        cells = [_cell(page, value) for value in row]
        for cell in cells if number == 0 else ():
            cell.font = Font(bold=True)
        page.append(cells)
    book.save(path)
    _check_unpacked_size(path)


def _cell(page: Any, value: Any) -> Any:
    if isinstance(value, str):
        cell = WriteOnlyCell(page, value)
        cell.data_type = "s"
        if escape(value) != value:
            cell.quotePrefix = True  # so it stays text even after someone edits the cell
    elif type(value) in (int, float):
        cell = WriteOnlyCell(page, repr(value))  # openpyxl itself would keep only 16 digits
        cell.data_type = "n" if math.isfinite(value) else "s"
    else:
        cell = WriteOnlyCell(page, value)
    return cell


def read(path: Path) -> Sheet | None:
    try:
        _check_unpacked_size(path)
        with (
            closing(load_workbook(path, read_only=True)) as book,
            closing(load_workbook(path, read_only=True, data_only=True)) as values,
        ):
            sheets = {p.title: sheet_of(_lines(p, values[p.title]), None) for p in book.worksheets}
    except (zipfile.BadZipFile, LookupError, SyntaxError, TypeError) as error:
        raise ValueError(f"This is not a readable .xlsx workbook ({error}).") from None
    found = {title: sheet for title, sheet in sheets.items() if sheet}
    if len(found) > 1:
        raise ValueError(f"The sheets {', '.join(found)} all hold puzzles. Keep one in a file.")
    return next(iter(found.values()), None)


def _lines(page: Any, values: Any) -> Iterator[Line]:
    page.reset_dimensions()  # some programs store a wrong extent
    cached: list[tuple[Any, ...]] = []
    for number, cells in enumerate(page.iter_rows(), 1):
        row = []
        for i, cell in enumerate(cells):
            value = cell.value
            if cell.data_type == "f":  # take what the spreadsheet last showed
                values.reset_dimensions()
                cached = cached or list(values.iter_rows(values_only=True))
                if (value := cached[number - 1][i]) is None:
                    raise ValueError(
                        f"Row {number} has a formula with no value. Type the value in."
                    )
            row.append(
                Text(value) if isinstance(value, str) and cell.style_array.quotePrefix else value
            )
        yield number, row


def _check_unpacked_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
    disk.check_size(size, "Unpacked, the workbook", UNPACKED * disk.SIZE_LIMIT)
