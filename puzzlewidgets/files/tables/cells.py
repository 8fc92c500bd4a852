"""The one way to read and write a file's cell: numbers, sizes, and text that stays text.

A `mark` is the decimal mark, "." or ",", to suppose where a number such as 1,234 leaves it open.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Any

_DIGITS = re.compile(r"[+-]?(\d[\d.,'’\s]*|[.,]\d+)(e[+-]?\d+)?\s?%?|[+-]?inf", re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_WHOLE_PART = re.compile(r"[+-]?(\d*|\d{1,3}([.,'’\s]\d{3})+|inf)(e[+-]?\d+)?", re.IGNORECASE)
_SIZE = re.compile(r"[(\[]?\s*(\d+)\s*[x×,;*]\s*(\d+)\s*[)\]]?", re.IGNORECASE)
_TRUTH = {"true": True, "false": False}
_MISSING = {"", "-", "na", "n/a", "#n/a", "nan", "<na>", "none", "null"}
_EXACT = 10**15  # a spreadsheet rounds whole numbers from here on


class Text(str):
    """A cell that its file marks as text, whatever it looks like."""


class BadCell(ValueError):
    """The cell at this `place` in its column, counted from 0, cannot be read."""

    def __init__(self, place: int, cause: Any) -> None:
        super().__init__(str(cause))
        self.place = place


def is_blank(cell: Any) -> bool:
    return cell is None or (type(cell) is str and not cell.strip())


def read_each(cells: Iterable[Any], read: Callable[[Any], Any]) -> list[Any]:
    """A column's values. Most columns repeat a few texts, which are read once."""
    values: list[Any] = []
    seen: dict[Any, Any] = {}
    try:
        for cell in cells:
            if cell is None or isinstance(cell, str):
                key = type(cell), cell
                if key not in seen:
                    seen[key] = read(cell)
                values.append(seen[key])
            else:
                values.append(read(cell))
    except (ValueError, OverflowError) as error:
        raise BadCell(len(values), error) from None
    return values


def too_long(value: Any) -> bool:
    """Whether a spreadsheet would round this whole number, unless it is stored as text."""
    return type(value) is int and abs(value) >= _EXACT


def escape(text: str) -> str:
    """For a CSV: an apostrophe keeps text from being read as a formula or a number."""
    return f"'{text}" if _needs_escape(text) else text


def unescape(cell: str) -> str:
    before, apostrophe, text = cell.partition("'")
    if apostrophe and not before.strip(" ") and _needs_escape(text):
        return Text(text)
    return cell


def _needs_escape(text: str) -> bool:
    text = text.lstrip("'")
    risky = text.startswith(("=", "+", "-", "@")) or text != text.strip()
    return risky or text.lower() in _TRUTH or bool(_DIGITS.fullmatch(text))


def decimal_mark(cells: Iterable[Any]) -> str | None:
    """The decimal mark that these cells agree on, if any shows it beyond doubt."""
    texts = {cell.strip() for cell in cells if type(cell) is str}
    marks = set(map(_shown_mark, texts)) - {None}
    return marks.pop() if len(marks) == 1 else None


def _shown_mark(text: str) -> str | None:
    marks = re.findall("[.,]", text)
    if not marks or not _DIGITS.fullmatch(text) or _GROUPED.fullmatch(text):
        return None
    return marks[-1] if marks.count(marks[-1]) == 1 else None


def read_number(cell: Any, mark: str | None) -> int | float:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return cell
    text = str(cell).strip().replace("\u2212", "-")
    if text.isascii() and text.isdigit():
        return int(text)
    if not _DIGITS.fullmatch(text):
        raise ValueError(f"{cell!r} is not a number")
    if not _GROUPED.fullmatch(text):
        mark = _shown_mark(text)
    elif not mark:
        raise ValueError(f"{cell!r} could be a decimal or thousands: write it without the mark")
    bare = text.rstrip("% \xa0\u202f")
    whole_part, point, fraction = bare.partition(mark) if mark else (bare, "", "")
    if not _WHOLE_PART.fullmatch(whole_part):
        raise ValueError(f"{cell!r} is not a number")
    digits = re.sub(r"[.,'’\s]", "", whole_part)
    if point:
        digits += f".{fraction}"
    if text.endswith("%"):
        return float(f"{digits}e-2")
    return int(digits) if digits.lstrip("+-").isdigit() else float(digits)


def read_whole(cell: Any, mark: str | None) -> int:
    value = read_number(cell, mark)
    if isinstance(value, float) and not value.is_integer():
        raise ValueError(f"{cell!r} is not a whole number")
    if isinstance(value, float) and abs(value) >= _EXACT:
        raise ValueError(f"{cell!r} has been rounded, as spreadsheets do past 15 digits")
    return int(value)


def read_cell(cell: Any, kind: type, mark: str | None) -> Any:
    """A cell as text, a size, a truth value, a count or a float. ValueError says what is wrong."""
    if cell is None:
        return None
    if kind is str and type(cell) is Text:
        return str(cell)
    text = str(cell).strip()
    if kind is str:
        return text or None
    if text.lower() in _MISSING:
        return None
    if kind is tuple:
        size = _SIZE.fullmatch(text)
        if not size:
            raise ValueError(f"{cell!r} is not a size such as 8x8")
        return int(size[1]), int(size[2])
    if kind is bool:
        if text.lower() not in _TRUTH:
            raise ValueError(f"{cell!r} is not true or false")
        return _TRUTH[text.lower()]
    if kind is int:
        count = read_whole(cell, mark)
        if count < 0:
            raise ValueError(f"{cell!r} is not a whole number of 0 or more")
        return count
    return float(read_number(cell, mark))


def read_by_looks(cells: Sequence[Any], mark: str | None) -> list[Any]:
    """A user's own column: truth values or numbers if all of it reads so, and otherwise text."""
    cells = [read_cell(cell, str, mark) if type(cell) is str else cell for cell in cells]
    texts = [cell for cell in cells if isinstance(cell, str)]
    if any(map(_is_label, texts)):
        return _with_texts_read(cells, str)
    if all(text.lower() in _TRUTH for text in texts):
        return _with_texts_read(cells, lambda text: _TRUTH[text.lower()])
    try:
        return _with_texts_read(cells, lambda text: read_number(text, mark))
    except ValueError:
        return _with_texts_read(cells, str)


def _is_label(text: str) -> bool:
    """Whether it is marked as text, or has a leading zero as 007 has."""
    return type(text) is Text or bool(re.match(r"0\d", text))


def _with_texts_read(cells: list[Any], read: Callable[[str], Any]) -> list[Any]:
    return [read(cell) if isinstance(cell, str) else cell for cell in cells]


def write_cell(value: Any) -> Any:
    """A value as every format can hold it: None, a truth value, a number, a date or text."""
    if value is None or isinstance(value, bool | int | float | date):
        return value
    if isinstance(value, tuple) and len(value) == 2 and all(type(v) is int for v in value):
        return f"{value[0]}x{value[1]}"
    return str(value)
