"""Numbers and lists as people read them."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

_LARGE = {2: "million", 3: "billion", 4: "trillion"}  # by the power of a thousand
_LONGEST_VALUE = 60  # characters


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def listed(names: list[str], joiner: str = "and") -> str:
    """Such as "row 1, row 2 and column 5"."""
    *others, last = names
    return f"{', '.join(others)} {joiner} {last}" if others else last


def either(choices: list[str]) -> str:
    """Such as "Moves, Rows or Columns"."""
    return listed(choices, "or")


def shown(value: object) -> str:
    """A user's value for an error message: as typed if that is short, or else by its type."""
    text = repr(value)
    if len(text) <= _LONGEST_VALUE and "\n" not in text and not text.startswith("<"):
        return text
    if isinstance(value, str):
        return repr(value[:_LONGEST_VALUE] + "…")
    return f"<{type(value).__name__}>"


def amount(count: float) -> str:
    """A large number to two figures, as in "3.1 billion"."""
    digits, _, power = f"{Decimal(count):.1e}".partition("e")
    thousands, rest = divmod(int(power), 3)
    if thousands < 2:
        return _two_figures(count)
    if thousands not in _LARGE:
        return f"{digits} × 10^{int(power)}"
    return f"{float(digits) * 10**rest:g} {_LARGE[thousands]}"


def duration(seconds: float) -> str:
    milliseconds = seconds * 1000
    if seconds >= 1:
        return f"{seconds:.1f} s"
    if seconds >= 0.01:
        return f"{milliseconds:.0f} ms"
    if seconds >= 0.0001:
        return f"{milliseconds:.1f} ms"
    return f"{milliseconds:.2f} ms"


def odds(grades: Mapping[str, Any]) -> str:
    """How many first moves can win and how random play fares, as far as the grades tell."""
    winning = grades.get("winning_first_moves")
    sentences = []
    if winning is not None:
        sentences.append(f"{winning} of {grades.get('legal_first_moves')} first moves can win.")
    if at_random := grades.get("random_win_chance"):
        sentences.append(f"Random moves win {chance(at_random)}.")
    return " ".join(sentences)


def chance(probability: float) -> str:
    """A probability as a percentage, or as odds where that would round to nothing."""
    if probability == 0 or probability >= 0.01:
        return f"{probability:.0%} of the time"
    return f"1 in {_two_figures(1 / probability)} times"


def _two_figures(number: float) -> str:
    rounded = float(f"{number:.2g}")
    return f"{rounded:,.0f}"
