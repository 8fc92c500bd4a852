"""Columns whose type a file declares, so that they load back just as they were.

A type is a pandas dtype's name. After a colon may come what the dtype leaves open: the kind of
value in an object column, or a list of categories. An "object+nan" column marks its gaps with NaN,
as pandas does when it joins tables.
"""

import ast
import math
import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from typing import Any

import pandas as pd

from puzzlewidgets.files.tables.cells import BadCell, is_blank, read_cell, read_whole, write_cell
from puzzlewidgets.table.frame import text_dtype, values_of

_DTYPE = re.compile(
    r"(u?int|float)(8|16|32|64)|bool(ean)?|str(ing)?|object(\+nan)?|category"
    r"|(datetime|timedelta)64\[[mun]?s(, [\w/:+-]+)?\]",
    re.IGNORECASE,
)


def stored(column: "pd.Series[Any]") -> tuple[str, list[Any]]:
    """A column's type, and its cells."""
    name = str(column.dtype)
    values = values_of(column)
    present = [value for value in values if value is not None]
    if not _DTYPE.fullmatch(name):
        raise ValueError(f"no file can hold the dtype {name}")
    if isinstance(column.dtype, pd.CategoricalDtype):
        categories_and_order = column.dtype.categories.tolist(), bool(column.dtype.ordered)
        name += f": {categories_and_order!r}"
    elif name in ("object", "str", "string"):
        kind = _kind(present, gaps=len(present) < len(values))
        if name == "object" and set(map(type, column[column.isna()])) == {float}:
            name += "+nan"
        if kind != "text":
            name += f": {kind}"
        if kind == "literal":
            return name, [None if value is None else repr(value) for value in values]
    return name, [write_cell(value) for value in values]


def _kind(values: list[Any], gaps: bool) -> str:
    if all(isinstance(value, str) for value in values):
        if "" not in values:
            return "text"
        return "literal" if gaps else "text or empty"  # a blank cell cannot mean both "" and a gap
    if all(map(_is_written_as_size, values)):
        return "size"
    kinds = set(map(type, values))
    if kinds == {date}:
        return "date"
    if kinds == {time}:
        return "time"
    return "literal"


def _is_written_as_size(value: Any) -> bool:
    return type(value) is tuple and bool(re.fullmatch(r"\d+x\d+", write_cell(value)))


def restored(cells: Sequence[Any], declared: str, mark: str | None) -> "pd.Series[Any]":
    """The column that `stored` gave these cells for. BadCell names one that does not fit."""
    name, _, detail = declared.partition(": ")
    try:
        dtype, read = _reader(name, detail, mark)
    except (ValueError, TypeError, LookupError):
        raise BadCell(0, f"{declared[:60]!r} is not a known type") from None
    blank: Any = None
    if detail == "text or empty":
        blank = ""
    elif name == "object+nan":
        blank = math.nan
    values = []
    for i, cell in enumerate(cells):
        try:
            values.append(blank if is_blank(cell) or cell == "" else read(cell))
        except (ValueError, TypeError, LookupError, OverflowError):
            raise BadCell(i, f"{str(cell)[:60]!r} is not of the type {declared[:60]}") from None
    if re.fullmatch(r"u?int\d+|bool", name) and None in values:
        raise BadCell(values.index(None), f"a column of the type {name} has no empty cells")
    try:
        return pd.Series(values, dtype=dtype)
    except (ValueError, TypeError, OverflowError):
        raise BadCell(0, f"the column does not fit the type {name}") from None


def _reader(name: str, detail: str, mark: str | None) -> tuple[Any, Callable[[Any], Any]]:
    """A declared type's dtype, and the function that reads one of its cells."""
    if not _DTYPE.fullmatch(name):
        raise ValueError(name)
    if name == "category":
        categories = pd.CategoricalDtype(*_literal(detail))
        by_text = {str(write_cell(value)): value for value in categories.categories}
        return categories, lambda cell: by_text[str(cell)]
    dtype = text_dtype() if name == "str" else pd.api.types.pandas_dtype(name.removesuffix("+nan"))
    # By what follows the colon, or else by numpy's letter for the kind of dtype.
    readers: dict[str, Callable[[Any], Any]] = {
        "i": lambda cell: read_whole(cell, mark),
        "u": lambda cell: read_whole(cell, mark),
        "f": lambda cell: read_cell(cell, float, mark),
        "b": lambda cell: read_cell(cell, bool, mark),
        "M": _moment,
        "m": lambda cell: pd.Timedelta(str(cell)),
        "size": lambda cell: read_cell(cell, tuple, mark),
        "date": lambda cell: datetime.fromisoformat(str(cell)).date(),
        "time": lambda cell: time.fromisoformat(str(cell)),
        "literal": _literal,
    }
    return dtype, readers.get(detail or dtype.kind, str)


def _moment(cell: Any) -> pd.Timestamp:
    datetime.fromisoformat(str(cell))  # pandas alone would guess what 01/02/2024 means
    return pd.Timestamp(str(cell))


def _literal(cell: Any) -> Any:
    """Numbers, text, lists and dicts as Python writes them. No code is run."""
    try:
        return ast.literal_eval(str(cell))
    except (SyntaxError, MemoryError, RecursionError):
        raise ValueError(cell) from None


def same(one: Any, other: Any) -> bool:
    """Whether two values, or two lists of them, are plainly equal."""
    try:
        return (one == other) is True
    except (ValueError, TypeError):  # an array compares cell by cell, and pd.NA is never sure
        return False
