"""CSV: written one way, and read in the many ways that spreadsheets save it."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from puzzlewidgets.files.sheet import Line, Sheet, is_header, sheet_of
from puzzlewidgets.files.values import escape, unescape

TITLE_LINES = 100  # how far down the header may be


def write(path: Path, header: list[str], rows: Iterable[list[Any]], bom: bool = True) -> None:
    # Excel takes a file for UTF-8 only if it has a BOM.
    with path.open("w", newline="", encoding="utf-8-sig" if bom else "utf-8") as file:
        writer = csv.writer(file)
        for row in (header, *rows):
            if any(isinstance(cell, str) and len(cell) >= csv.field_size_limit() for cell in row):
                raise ValueError("A cell is too long for a CSV file. Save as .json instead.")
            writer.writerow([escape(cell) if isinstance(cell, str) else cell for cell in row])


def read(path: Path) -> Sheet | None:
    text = decode(path.read_bytes())
    top = list(islice(io.StringIO(text, newline=""), TITLE_LINES))
    for number, line in enumerate(top):
        splits = {
            mark: next(csv.reader([line[:50_000]], delimiter=mark, skipinitialspace=True), [])
            for mark in ",;\t|"
        }
        if marks := [mark for mark, cells in splits.items() if is_header(cells)]:
            delimiter = max(marks, key=lambda mark: len(splits[mark]))
            lines = _lines(text[len("".join(top[:number])) :], delimiter, number)
            return sheet_of(lines, "." if delimiter == "," else None)
    return None


def decode(content: bytes) -> str:
    if content.startswith(b"PK\x03\x04"):
        raise ValueError("This is a workbook, not text. Give it the ending .xlsx.")
    try:
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return content.decode("utf-16")
        if 0 in content[:2]:
            return content.decode("utf-16-be" if content[0] == 0 else "utf-16-le")
        try:
            return content.decode("utf-8-sig")
        except UnicodeDecodeError:
            return content.decode("cp1252")
    except UnicodeDecodeError:
        raise ValueError("This is not text in UTF-8, UTF-16 or Windows-1252.") from None


def _lines(text: str, delimiter: str, above: int) -> Iterator[Line]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, strict=True, skipinitialspace=True
    )
    number = above
    try:
        for number, cells in enumerate(reader, above + 1):
            yield number, [unescape(cell) for cell in cells]
    except csv.Error as error:
        raise ValueError(f"Row {number + 1} has a stray or unclosed quote ({error}).") from None
