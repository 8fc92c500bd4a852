"""Checks on what callers pass in. Each returns the value, or says what would work."""

import math
import random
from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Real
from typing import Any, TypeVar, cast

from puzzlewidgets.core.position import Position
from puzzlewidgets.core.scene import Size
from puzzlewidgets.core.words import either, shown

T = TypeVar("T")


def number(name: str, value: Any, low: float = 0, high: float = math.inf) -> float:
    if not _within(value, low, high):
        raise ValueError(f"{name} must be a number {_span(low, high)}, but {name}={shown(value)}.")
    return float(value)


def whole(name: str, value: Any, low: int = 0, high: float = math.inf) -> int:
    if type(value) is int and low <= value <= high:
        return value
    # 5.0 passes: pandas turns a column of counts into floats as soon as one is missing.
    if not (_within(value, low, high) and value != math.inf and value == int(value)):
        raise ValueError(
            f"{name} must be a whole number {_span(low, high)}, but {name}={shown(value)}."
        )
    return int(value)


def switch(name: str, value: Any, expected: str = "True or False") -> bool:
    if hasattr(value, "__len__") or value not in (True, False):
        raise ValueError(f"{name} must be {expected}, but {name}={shown(value)}.")
    return bool(value)


def move_limit(max_moves: Any) -> int | None:
    return None if max_moves is None else whole("max_moves", max_moves)


def grid_size(size: Any, most: int) -> Size:
    if isinstance(size, str) or not hasattr(size, "__len__") or len(size) != 2:
        raise ValueError(f"size must be (rows, columns), such as (8, 8), but size={shown(size)}.")
    try:
        return whole("rows", size[0], 1, most), whole("columns", size[1], 1, most)
    except ValueError as error:
        raise ValueError(
            f"size={shown(size)} is outside the limit of {most}×{most}: {error}"
        ) from None


def instance(value: Any, kind: type[T], game: str) -> T:
    """A position of this game, whose class is `kind`."""
    if not isinstance(value, kind):
        advice = way_to_a_position(value, game)
        raise TypeError(f"Expected a {game} position, but got {kind_of(value)}; {advice}.")
    return value


def any_position(value: Any) -> Position:
    if not isinstance(value, Position):
        advice = way_to_a_position(value)
        raise TypeError(f"Expected a position, but got {kind_of(value)}; {advice}.")
    return value


def is_table(value: Any) -> bool:
    """Whether it is a DataFrame, found out without loading pandas."""
    return hasattr(value, "iloc") and hasattr(value, "columns")


def _is_result(value: Any) -> bool:
    return hasattr(value, "verdict") and hasattr(value, "start")  # result.py imports this module


def kind_of(value: Any) -> str:
    """What was passed, in the manual's words. A whole table or board would bury the message."""
    if isinstance(value, Position):
        return f"a {value.game} position"
    if is_table(value):
        return "a table"
    if _is_result(value):
        return "a result"
    if hasattr(value, "GAME"):
        return "a game"
    if isinstance(value, list):
        return "a list of text" if value and isinstance(value[0], str) else "a list"
    if isinstance(value, type):
        return f"the class {value.__name__}"
    return shown(value)


def way_to_a_position(value: Any, game: str = "match3") -> str:
    """Advice for someone who has this value, and needs a position."""
    if _is_result(value):
        return "pass its puzzle, result.start"
    if is_table(value):
        return f'read one row\'s puzzle, as in {game}.parse(table["puzzle"].iloc[0])'
    if isinstance(value, Position):
        return f"use the functions of {value.game}"
    return f"make one from text, as in {game}.parse(text)"


def choice(name: str, value: Any, options: Iterable[Any]) -> Any:
    """One of the options."""
    options = list(options)
    is_array = getattr(value, "ndim", 0) > 0  # it would be compared cell by cell
    if is_array or value not in options:
        known = either([f'"{x}"' if isinstance(x, str) else repr(x) for x in options])
        raise ValueError(f"{name} must be {known}, but {name}={shown(value)}.")
    return value


def check_options(function: Any, unknown: Iterable[str], position: Any = None) -> None:
    """Refuse a keyword that a public search does not have, and say what was probably meant."""
    for name in unknown:
        if name == "on_candidate":  # a generator passes it on with its limits
            continue
        options = list(function.__kwdefaults__)
        if isinstance(position, Position) and name in position.keywords():
            advice = "it belongs to the puzzle, so give it to parse or generate."
        elif similar := get_close_matches(name, options):
            advice = f"did you mean {either(similar)}?"
        else:
            advice = f"its options are {', '.join(options)}."
        raise TypeError(f"{function.__name__} has no option called {name!r}; {advice}")


def seeded(seed: Any) -> random.Random:
    """A generator for `seed`; None gives a different one each time."""
    return random.Random(None if seed is None else whole("seed", seed))


def _within(value: Any, low: float, high: float) -> bool:
    if type(value) in (int, float):  # as nearly always, and far quicker to test than Real
        return low <= value <= high
    return isinstance(value, Real) and type(value) is not bool and low <= cast(Any, value) <= high


def _span(low: float, high: float) -> str:
    return f"of {low} or more" if high == math.inf else f"from {low} to {high}"
