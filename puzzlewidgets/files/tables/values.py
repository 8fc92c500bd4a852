"""Single values between Python and a file's cells: numbers, sizes, and text that stays text."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Any

_DIGITS = re.compile(r"[+-]?(\d[\d.,'’\s]*|[.,]\d+)(e[+-]?\d+)?\s?%?|[+-]?inf", re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_SIZE = re.compile(r"[(\[]?\s*(\d+)\s*[x×,;*]\s*(\d+)\s*[)\]]?", re.IGNORECASE)
_TRUTH = {"true": True, "false": False}
_MISSING = {"", "-", "na", "n/a", "#n/a", "nan", "<na>", "none", "null"}
_EXACT = 10**15  # a spreadsheet rounds whole numbers from here on


class Text(str):
    """A cell that its file marks as text, whatever it looks like."""


class BadCell(ValueError):
    """The cell at `index` in its column cannot be read."""

    def __init__(self, index: int, cause: Any) -> None:
        super().__init__(str(cause))
        self.index = index


def each(cells: Iterable[Any], read: Callable[[Any], Any]) -> list[Any]:
    """A column's values. Most columns repeat a few texts, which are read once."""
    values: list[Any] = []
    seen: dict[Any, Any] = {}
    try:
        for cell in cells:
            if cell is not None and not isinstance(cell, str):
                values.append(read(cell))
            elif (key := (type(cell), cell)) in seen:
                values.append(seen[key])
            else:
                values.append(seen.setdefault(key, read(cell)))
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
    return Text(text) if apostrophe and not before.strip(" ") and _needs_escape(text) else cell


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
    if _GROUPED.fullmatch(text) and not mark:
        raise ValueError(f"{cell!r} could be a decimal or thousands: write it without the mark")
    mark = _shown_mark(text) or (mark if _GROUPED.fullmatch(text) else None) or "no mark"
    front, point, back = text.rstrip("% \xa0\u202f").partition(mark)
    if not re.fullmatch(r"[+-]?(\d*|\d{1,3}([.,'’\s]\d{3})+|inf)(e[+-]?\d+)?", front, re.I):
        raise ValueError(f"{cell!r} is not a number")
    digits = re.sub(r"[.,'’\s]", "", front) + (f".{back}" if point else "")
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


def read_known(cell: Any, kind: type, mark: str | None) -> Any:
    """A cell of a column that the library writes. ValueError says what is wrong with it."""
    if cell is None or kind is str:
        return (
            None if cell is None else str(cell) if type(cell) is Text else str(cell).strip() or None
        )
    if str(cell).strip().lower() in _MISSING:
        return None
    if kind is tuple:
        if size := _SIZE.fullmatch(str(cell).strip()):
            return int(size[1]), int(size[2])
        raise ValueError(f"{cell!r} is not a size such as 8x8")
    if kind is bool:
        if (truth := _TRUTH.get(str(cell).strip().lower())) is None:
            raise ValueError(f"{cell!r} is not true or false")
        return truth
    if kind is not int:
        return float(read_number(cell, mark))
    if (count := read_whole(cell, mark)) < 0:
        raise ValueError(f"{cell!r} is not a whole number of 0 or more")
    return count


def read_extra(cells: Sequence[Any], mark: str | None) -> list[Any]:
    """A user's own column: numbers or truth values if all of it reads so, and otherwise text."""
    typed = [(cell.strip() or None) if type(cell) is str else cell for cell in cells]
    words = [cell for cell in typed if isinstance(cell, str)]
    if not any(type(word) is Text or re.match(r"0\d", word) for word in words):  # 007 is a label
        if all(word.lower() in _TRUTH for word in words):
            return [_TRUTH[cell.lower()] if isinstance(cell, str) else cell for cell in typed]
        try:
            return [read_number(cell, mark) if isinstance(cell, str) else cell for cell in typed]
        except ValueError:
            pass
    return [str(cell) if isinstance(cell, str) else cell for cell in typed]


def write_cell(value: Any) -> Any:
    """A value as every format can hold it: None, a truth value, a number, a date or text."""
    if value is None or isinstance(value, bool | int | float | date):
        return value
    if isinstance(value, tuple) and len(value) == 2 and all(type(v) is int for v in value):
        return f"{value[0]}x{value[1]}"
    return str(value)
