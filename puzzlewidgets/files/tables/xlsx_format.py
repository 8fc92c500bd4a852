"""Excel workbooks. Text is stored as text, and no formula is ever worked out.

No other file imports openpyxl. Its private parts are used only by `_StoredCells` and `_rows`, and
are why pyproject.toml bounds its version.
"""

import io
import math
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import date, datetime
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.files import disk
from puzzlewidgets.files.tables.cells import Text, escape, too_long
from puzzlewidgets.files.tables.raw_table import RawRow, RawTable, bounded, find_table, stored_rows

LONGEST_CELL = 32_767
MOST_ROWS = 1_048_576
FREE_BYTES = 10_000_000  # any workbook may unpack to this size
PACKING = 100  # past that, it may unpack to so many times its own size
_TEXT_TAG = f"{{{SHEET_MAIN_NS}}}t"
_UNSTORABLE = {*map(chr, range(32)), "\ufffe", "\uffff"} - {"\t", "\n", "\r"}


def write(
    path: Path, names: list[str], rows: Iterable[Sequence[Any]], types: dict[str, str] | None
) -> None:
    rest = stored_rows(names, rows, types)
    first = list(islice(rest, 50))  # they set the columns' widths
    book = Workbook(write_only=True)
    page = book.create_sheet("puzzles")
    page.freeze_panes = "A2"
    for i, column in enumerate(zip_longest(*first), 1):
        width = max(len(str(cell)) for cell in column)
        page.column_dimensions[get_column_letter(i)].width = min(width, 40) + 3
    content = io.BytesIO()  # on a full disk, openpyxl would leave its archive open
    try:
        for number, row in enumerate(chain(first, rest), 1):
            _check(number, row)
            cells = [_cell(page, value) for value in row]
            if number == 1:
                for cell in cells:
                    cell.font = Font(bold=True)
            page.append(cells)
    finally:
        book.save(content)  # which alone closes openpyxl's own scratch file
    path.write_bytes(content.getvalue())


def _check(number: int, row: list[Any]) -> None:
    if number > MOST_ROWS:
        raise ValueError(f"A workbook holds {MOST_ROWS:,} rows. Save as .csv instead.")
    for text in (cell for cell in row if isinstance(cell, str)):
        if len(text) > LONGEST_CELL or not _UNSTORABLE.isdisjoint(text):
            raise ValueError(
                f"Row {number} has text that a workbook cannot hold (a control character, or "
                f"over {LONGEST_CELL:,} characters). Save as .json instead."
            )


def _cell(page: Any, value: Any) -> Any:
    if too_long(value) or (isinstance(value, date) and not _is_excel_date(value)):
        value = str(value)
    if isinstance(value, str):
        cell = WriteOnlyCell(page, value)
        cell.data_type = "s"
        if escape(value) != value:
            cell.quotePrefix = True  # so it stays text even after someone edits the cell
        return cell
    if type(value) is float:
        cell = WriteOnlyCell(page, repr(value))  # openpyxl itself would keep only 16 digits
        cell.data_type = "n" if math.isfinite(value) else "s"
        return cell
    return value


def _is_excel_date(value: date) -> bool:
    """Excel has no time zones, no days before 1900, and a coarse clock."""
    if isinstance(value, datetime) and (value.tzinfo or "." in str(value)):
        return False
    return value.year > 1900


def read(path: Path, encoding: str | None, progress: Progress) -> RawTable:
    if encoding:
        raise ValueError("A workbook states its own encoding. Leave encoding= out.")
    try:
        _check_unpacked_size(path)
        with path.open("rb") as file, closing(load_workbook(file, read_only=True)) as book:
            found = _tables(book, progress) or _plain_lists(book)
    except (zipfile.BadZipFile, zlib.error, LookupError, SyntaxError, TypeError) as error:
        raise ValueError(f"This is not a readable .xlsx workbook ({error}).") from None
    if len(found) > 1:
        raise ValueError(f"The sheets {', '.join(found)} could all hold puzzles. Keep one.")
    return next(iter(found.values()), RawTable(None, []))


def _check_unpacked_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
    limit = min(5 * disk.SIZE_LIMIT, max(FREE_BYTES, PACKING * path.stat().st_size))
    disk.check_size(size, "Unpacked, the workbook", limit)


def _tables(book: Any, progress: Progress) -> dict[str, RawTable]:
    """The table on each sheet that has a header, by the sheet's title."""
    tables = {}
    for page in book.worksheets:
        rows = with_progress(_rows(page), page.max_row, "rows read", progress)
        if table := find_table(rows, decimal=None):
            tables[page.title] = table
    return tables


def _plain_lists(book: Any) -> dict[str, RawTable]:
    lists = {}
    for page in book.worksheets:
        if rows := list(bounded(_rows(page), 1)):
            lists[page.title] = RawTable(None, rows)
    return lists


class _StoredCells(WorkSheetParser):
    """Only the cells that a sheet stores. openpyxl's own rows fill in every gap up to the last."""

    def parse_cell(self, element: Any) -> Any:
        inline = element.find(INLINE_STRING)
        if inline is not None and len(inline) == 1 and inline[0].tag == _TEXT_TAG:
            element.remove(inline)  # plain text, which openpyxl is slow to read
            return super().parse_cell(element) | {"value": inline[0].text}
        cell = super().parse_cell(element)  # of a formula, the value that it last showed
        blank = cell["value"] is None and element.get("t") != "str"
        if blank and element.find(FORMULA_TAG) is not None:
            raise ValueError(f"Row {cell['row']} has a formula with no value. Type the value in.")
        return cell


def _rows(page: Any) -> Iterator[RawRow]:
    book = page.parent
    quoted = {i for i, style in enumerate(book._cell_styles) if style.quotePrefix}
    with page._get_source() as source:
        parser = _StoredCells(
            source,
            page._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        for number, cells in parser.parse():
            row: list[Any] = []
            for cell in cells:
                value = cell["value"]
                if isinstance(value, str) and cell["style_id"] in quoted:
                    value = Text(value)
                elif value is None or not str(value).strip():
                    continue
                row += [None] * (cell["column"] - 1 - len(row))
                row.append(value)
            if row:
                yield number, row
