"""The result behind a file that shows one solution, such as a GIF or a solution page."""

from typing import Any

from puzzlewidgets.core import Position, Result, game_of
from puzzlewidgets.core.arguments import kind_of


def one_result(thing: Any, file: str) -> Result:
    """A result as it is, or a position solved. `file` opens the error, as in "A .gif"."""
    if isinstance(thing, Position):
        return game_of(thing).solve(thing)
    if isinstance(thing, Result):
        return thing
    raise TypeError(
        f"{file} shows one solution, so it takes a position or the result of a solve, "
        f"not {kind_of(thing)}. Save many puzzles as .pdf."
    )
