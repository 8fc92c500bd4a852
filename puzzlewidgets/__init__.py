"""Generate, solve, play and study puzzles that are proved solvable.

Names load on first use, so importing the package costs no numba, pandas or seaborn.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from puzzlewidgets import match3 as match3
    from puzzlewidgets.core import readable_solve as readable_solve
    from puzzlewidgets.drawing import draw as draw
    from puzzlewidgets.widgets import Explorer as Explorer
    from puzzlewidgets.widgets import Stepper as Stepper

_GAMES = ["match3"]
_HOMES = {
    "readable_solve": "core",
    "draw": "drawing",
    "Explorer": "widgets",
    "Stepper": "widgets",
}

__version__ = "0.1.0"
__all__ = [*_GAMES, *_HOMES]


def __getattr__(name: str) -> Any:
    if name in _GAMES:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
