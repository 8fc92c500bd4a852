"""The nearest column that a file can hold, for one that would not load back as it is."""

from contextlib import suppress
from datetime import timezone
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray
from pandas.api.types import infer_dtype, is_scalar

from puzzlewidgets.files.tables.column_types import restored, same, stored
from puzzlewidgets.files.tables.values import Text
from puzzlewidgets.table.frame import values_of


def storable(column: "pd.Series[Any]") -> tuple["pd.Series[Any]", str]:
    """The column to write, and how it differs from the given one: "" if its values are equal."""
    if _is_usual(column):
        return column, ""  # most of a large table, which need not be tried
    change = ""
    if isinstance(column.dtype, pd.SparseDtype):
        column = pd.Series(np.asarray(column), column.index)
    if isinstance(column.dtype, pd.DatetimeTZDtype) and isinstance(column.dtype.tz, timezone):
        # astimezone() names its offset "CEST" or the like, which pandas cannot look up again.
        column = column.dt.tz_convert(timezone(column.dtype.tz.utcoffset(None)))
    if column.dtype == object:
        plain = pd.Series([_plain_cell(cell) for cell in column], column.index, dtype=object)
        if not same(values_of(column), values_of(plain)):
            change = "as plain lists, with None for a gap"
        column = plain
    if _loads_back(column):
        return column, change
    return _as_text(column), "as text"


def _is_usual(column: "pd.Series[Any]") -> bool:
    """Whether it holds numbers, truth values, text or sizes, as the library's own columns do."""
    if str(column.dtype) in ("bool", "int64", "Int64", "float64"):
        return True
    if column.dtype != object:
        return isinstance(column.dtype, pd.StringDtype)
    return infer_dtype(column) == "string" or all(map(_is_size, column))


def _is_size(value: Any) -> bool:
    return type(value) is tuple and list(map(type, value)) == [int, int]


def _plain_cell(cell: Any) -> Any:
    """A cell with numpy's types taken out of its lists. One value alone stays as it is."""
    return cell if is_scalar(cell) else _plain(cell)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return _plain(value[()])
    if isinstance(value, list | np.ndarray | ExtensionArray | pd.Index):
        return [_plain(part) for part in value]
    if isinstance(value, tuple):
        return tuple(_plain(part) for part in value)
    if isinstance(value, set):
        return {_plain(part) for part in value}
    if isinstance(value, dict):
        return {_plain(key): _plain(part) for key, part in value.items()}
    if is_scalar(value) and pd.isna(value):
        return None
    if isinstance(value, np.generic) and value.dtype.kind in "biufU":
        return value.item()
    return value


def _loads_back(column: "pd.Series[Any]") -> bool:
    try:
        kind, cells = stored(column)
        marked = [Text(cell) if isinstance(cell, str) else cell for cell in cells]
        loaded = restored(marked, kind, ".")
    except ValueError:
        return False
    return loaded.dtype == column.dtype and same(values_of(column), values_of(loaded))


def _as_text(column: "pd.Series[Any]") -> "pd.Series[Any]":
    if isinstance(column.dtype, pd.CategoricalDtype):
        with suppress(ValueError):  # two categories may have the same text
            return column.cat.rename_categories(str)  # so the bins of pd.cut keep their order
    texts = [None if value is None else str(value) for value in values_of(column)]
    return pd.Series(texts, column.index, dtype=pd.Series([""]).dtype)
