"""The record of what a player did."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from puzzlewidgets.core import Limits, Position
from puzzlewidgets.widgets.coach import Coach

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ["id", "action", "position", "move", "ms", "quality"]
JUDGED = ("move", "redo", "hint")


@dataclass
class Entry:
    id: str
    action: str
    position: Position  # before the action
    left: int | None
    ms: float
    move: Any = None
    quality: str | None = None


def log_table(entries: list[Entry], coach: Coach, **limits: Unpack[Limits]) -> "pd.DataFrame":
    """Moves are judged here and not as they are made, so that play never waits for a search."""
    import pandas as pd

    rows = []
    for entry in entries:
        if entry.action in JUDGED and entry.move is not None and not entry.quality:
            entry.quality = coach.quality(entry.position, entry.left, entry.move, **limits)
        move = None if entry.move is None else str(entry.move)
        ms = round(float(entry.ms), 1)
        rows.append((entry.id, entry.action, str(entry.position), move, ms, entry.quality))
    return pd.DataFrame(rows, columns=COLUMNS)
