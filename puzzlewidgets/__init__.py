"""Generate, solve, play and study puzzles that are proved solvable.

Start with `pw.Explorer(pw.match3)` in a notebook. The other games are `pw.kanoodle` and
`pw.blockgrid`. docs/api.md lists every name, and each has its own help with an example.
"""

from typing import Any as _Any

import lazy_loader

from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core.full_install import needs_full_install as _needs_full_install

__version__ = "0.1.0"
# Importing a game registers its name, by which tables and logs refer to it.
_GAME_NAMES = [game.GAME.name for game in (match3, kanoodle, blockgrid)]

# `__init__.pyi` lists the public names. Each loads on first use, to keep this import quick.
_load, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
# `import *` leaves these modules out, since they could hide a user's own variables.
__all__ = [name for name in _names if name not in ("core", "frontend", "lesson")]


def __getattr__(name: str) -> _Any:
    with _needs_full_install(f"pw.{name}"):
        return _load(name)
