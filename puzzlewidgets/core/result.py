"""What a search found, and the work it took."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import Any

from puzzlewidgets.core.arguments import move_limit
from puzzlewidgets.core.explanation import Explanation
from puzzlewidgets.core.position import Position
from puzzlewidgets.core.scene import Spot
from puzzlewidgets.core.words import duration, plural


class Status(StrEnum):
    """How a search ended. Each member equals its text, so you can compare it with a string.

    Attributes
    ----------
    SOLVED
        "solved": the result's moves win.
    IMPOSSIBLE
        "impossible": it is proved that nothing wins, within the move limit if there is one.
    UNKNOWN
        "unknown": a time limit, a memory limit or a cancel stopped the search.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> match3.solve(match3.parse("RR.R")).status == "solved"
    True
    """

    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class Stats:
    """The work that a search took. Its counts may fall in a later release.

    Attributes
    ----------
    expanded : int
        How many positions had their moves tried.
    layers : tuple of int
        How many positions were kept at each distance from the start. Kanoodle has none.
    seconds : float
        How long the search took.
    passes : tuple of (int, int)
        For a search that raises its move limit in passes: each limit, and `expanded` at its end.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> pw.readable_solve(match3.parse("R.R.R")).stats.expanded
    2
    """

    expanded: int = 0
    layers: tuple[int, ...] = ()
    seconds: float = field(default=0.0, compare=False)
    passes: tuple[tuple[int, int], ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Result:
    """What a search found. `pw.Stepper(result)` shows it.

    Attributes
    ----------
    status : {"solved", "impossible", "unknown"}
        "impossible" is a proof. "unknown" means that a limit or a cancel stopped the search.
    start : Position
        The puzzle.
    moves : tuple
        The moves of the solution. It is empty without one.
    fewest : int or None
        How many moves that is, or None without a solution.
    solution : str
        The moves' names, with spaces between them. `start.replay` reads them back.
    positions : tuple of Position
        The start, and then the position after each move.
    stats : Stats
        The work that the search took.
    max_moves : int or None
        The move limit that it had.
    reason : str
        Why the puzzle is impossible or unknown, where that can be said in a sentence.
    spots : tuple of (int, int)
        The cells that the reason is about.
    explanation : Explanation or None
        The reason as data, which the widgets reword for their controls.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> result = match3.solve(match3.parse("RR.B"))
    >>> result.status, result.reason
    ('impossible', 'Only 1 blue block, and it takes three to clear.')
    """

    status: Status
    start: Position
    moves: tuple[Any, ...] = ()
    stats: Stats = Stats()
    max_moves: int | None = None
    reason: str = ""
    spots: tuple[Spot, ...] = ()
    explanation: Explanation | None = field(default=None, compare=False)

    @property
    def fewest(self) -> int | None:
        """The length of the solution, or None without one."""
        return len(self.moves) if self.status is Status.SOLVED else None

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The start, then the position after each move."""
        return tuple(accumulate(self.moves, lambda at, move: at.play(move), initial=self.start))

    @property
    def solution(self) -> str:
        """The moves by name, as files store them. `Position.replay` reads them back."""
        return " ".join(map(str, self.moves))

    def within(self, max_moves: int | None) -> "Result":
        """What this result would be under `max_moves`. Its own search must have had no limit."""
        limit = move_limit(max_moves)
        if limit is None or len(self.moves) <= limit:
            return replace(self, max_moves=limit)
        reason = f"A solution needs {plural(len(self.moves), 'move')}."
        return replace(self, status=Status.IMPOSSIBLE, moves=(), max_moves=limit, reason=reason)

    @property
    def verdict(self) -> str:
        if self.status is Status.SOLVED:
            return f"Solved in {plural(len(self.moves), 'move')}"
        if self.status is Status.UNKNOWN:
            return "Unknown"
        if self.max_moves is None:
            return "Impossible"
        return f"Impossible within {plural(self.max_moves, 'move')}"

    def __str__(self) -> str:
        sentences = [f"{self.verdict}."]
        if self.reason:
            sentences.append(self.reason)
        if self.stats.expanded:  # some answers need no search
            positions = plural(self.stats.expanded, "position")
            sentences.append(f"Searched {positions} in {duration(self.stats.seconds)}.")
        return " ".join(sentences)

    def __repr__(self) -> str:
        detail = self.solution or self.reason
        return f"<{self.verdict}: {detail}>" if detail else f"<{self.verdict}>"
