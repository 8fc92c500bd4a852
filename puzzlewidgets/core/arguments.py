"""Checks on what callers pass in. Each returns the value, or says what would work."""

import math
import random
from numbers import Real
from typing import Any, TypeVar, cast

from puzzlewidgets.core.scene import Size

T = TypeVar("T")


def number(name: str, value: Any, low: float = 0, high: float = math.inf) -> float:
    if not _within(value, low, high):
        raise ValueError(f"{name} must be a number {_span(low, high)}, but {name}={value!r}.")
    return float(value)


def whole(name: str, value: Any, low: int = 0, high: float = math.inf) -> int:
    if type(value) is int and low <= value <= high:
        return value
    # 5.0 passes: pandas turns a column of counts into floats as soon as one is missing.
    if not (_within(value, low, high) and value != math.inf and value == int(value)):
        raise ValueError(f"{name} must be a whole number {_span(low, high)}, but {name}={value!r}.")
    return int(value)


def move_limit(max_moves: Any) -> int | None:
    return None if max_moves is None else whole("max_moves", max_moves)


def grid_size(size: Any, most: int) -> Size:
    if isinstance(size, str) or not hasattr(size, "__len__") or len(size) != 2:
        raise ValueError(f"size must be (rows, columns), such as (8, 8), but size={size!r}.")
    try:
        return whole("rows", size[0], 1, most), whole("columns", size[1], 1, most)
    except ValueError as error:
        raise ValueError(f"size={size!r} is outside the limit of {most}×{most}: {error}") from None


def instance(value: Any, kind: type[T], game: str) -> T:
    if not isinstance(value, kind):
        raise TypeError(
            f"Expected a {game} position, but got {type(value).__name__}. "
            f"Make one from text with {game}.parse(text)."
        )
    return value


def seeded(seed: Any) -> random.Random:
    """A generator for `seed`; None gives a different one each time."""
    return random.Random(None if seed is None else whole("seed", seed))


def _within(value: Any, low: float, high: float) -> bool:
    if type(value) in (int, float):  # as nearly always, and far quicker to test than Real
        return low <= value <= high
    return isinstance(value, Real) and type(value) is not bool and low <= cast(Any, value) <= high


def _span(low: float, high: float) -> str:
    return f"of {low} or more" if high == math.inf else f"from {low} to {high}"
