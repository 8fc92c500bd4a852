"""Numbers and lists as people read them."""

from decimal import Decimal


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def either(choices: list[str]) -> str:
    """Such as "Moves, Rows or Columns"."""
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def amount(count: float) -> str:
    """A large number to two figures, as in "3.1 billion"."""
    digits, _, power = f"{Decimal(count):.1e}".partition("e")
    thousands, rest = divmod(int(power), 3)
    if thousands > 4:
        return f"{digits} × 10^{int(power)}"
    if thousands < 2:
        return f"{float(f'{count:.2g}'):,.0f}"
    return f"{float(digits) * 10**rest:g} {('million', 'billion', 'trillion')[thousands - 2]}"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.01 else 1 if seconds >= 0.0001 else 2}f} ms"


def odds(winning: int | None, legal: int | None, at_random: float | None) -> str:
    """How many first moves can win and how random play fares, as far as those are known."""
    first = "" if winning is None else f"{winning} of {legal} first moves can win."
    return f"{first} Random play wins {chance(at_random)}.".strip() if at_random else first


def chance(probability: float) -> str:
    """A probability as a percentage, or as odds where that would round to nothing."""
    if probability == 0 or probability >= 0.01:
        return f"{probability:.0%} of the time"
    return f"1 in {float(f'{1 / probability:.2g}'):,.0f} times"
