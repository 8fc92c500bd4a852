"""Single values between Python and a file's cells: numbers, sizes, and text that stays text."""

import math
import re
from collections.abc import Iterable
from typing import Any

_DIGITS = re.compile(r"[+-]?(\d[\d.,'’\s]*|[.,]\d+)(e[+-]?\d+)?\s?%?|[+-]?inf", re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_SIZE = re.compile(r"[(\[]?\s*(\d+)\s*[x×,;*]\s*(\d+)\s*[)\]]?", re.IGNORECASE)
_TRUTH = {"true": True, "false": False}
_MISSING = {"", "-", "na", "n/a", "#n/a", "nan", "<na>", "none", "null"}


class Text(str):
    """A cell that its file marks as text, whatever it looks like."""


def escape(text: str) -> str:
    """For a CSV: an apostrophe keeps text from being read as a formula or a number."""
    return f"'{text}" if _needs_escape(text) else text


def unescape(cell: str) -> str:
    return Text(cell[1:]) if cell.startswith("'") and _needs_escape(cell[1:]) else cell


def _needs_escape(text: str) -> bool:
    text = text.lstrip("'")
    risky = text.startswith(("=", "+", "-", "@")) or text != text.strip()
    return risky or text.lower() in _TRUTH or bool(_DIGITS.fullmatch(text))


def decimal_mark(cells: Iterable[Any]) -> str | None:
    """The decimal mark that these cells agree on, if any shows it beyond doubt."""
    marks = {_shown_mark(cell.strip()) for cell in cells if type(cell) is str} - {None}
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
    value = read_number(cell, mark)
    if kind is int and (not math.isfinite(value) or value % 1 or value < 0):
        raise ValueError(f"{cell!r} is not a whole number of 0 or more")
    return kind(value)


def read_extra(cells: list[Any], mark: str | None) -> list[Any]:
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
    """A value as every format can hold it: None, a truth value, a number or text."""
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, tuple) and len(value) == 2 and all(type(v) is int for v in value):
        return f"{value[0]}x{value[1]}"
    return str(value)
