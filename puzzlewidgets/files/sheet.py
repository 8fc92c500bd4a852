"""What every format is read into and written from: a header, and numbered rows of cells."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

FORMAT_VERSION = 1
VERSION_COLUMN = "format_version"

Line = tuple[int, list[Any]]  # a row's number as an editor shows it, and its cells


class Sheet(NamedTuple):
    header: list[str]
    lines: list[Line]
    decimal: str | None = "."  # the mark to suppose where the numbers themselves leave it open


def simplified(name: Any) -> str:
    """ " Max Moves " and "max_moves" are the same header."""
    return re.sub(r"[\s_-]+", "_", str(name).strip().lower())


def is_header(cells: list[Any]) -> bool:
    names = {simplified(cell) for cell in cells}
    return "puzzle" in names or {"positions", "colors"} <= names


def sheet_of(lines: Iterable[Line], decimal: str | None) -> Sheet | None:
    """The table among these lines, without titles above it or empty rows. None if there is none."""
    filled = (line for line in lines if not all(map(is_blank, line[1])))
    header = next((cells for _, cells in filled if is_header(cells)), None)
    if header is None:
        return None
    return Sheet(["" if name is None else name for name in header], list(filled), decimal)


def is_blank(cell: Any) -> bool:
    return cell is None or (type(cell) is str and not cell.strip())
