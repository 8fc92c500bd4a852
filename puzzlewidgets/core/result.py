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
    SOLVED = "solved"  # the moves win
    IMPOSSIBLE = "impossible"  # proved: nothing wins, within max_moves if there is one
    UNKNOWN = "unknown"  # a limit or a cancel stopped the search

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class Stats:
    expanded: int = 0  # positions whose moves were tried
    layers: tuple[int, ...] = ()  # positions kept at each depth, from the start on
    seconds: float = field(default=0.0, compare=False)
    # For a search that deepens: each pass's move limit, and the positions expanded by its end.
    passes: tuple[tuple[int, int], ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Result:
    status: Status
    start: Position
    moves: tuple[Any, ...] = ()
    stats: Stats = Stats()
    max_moves: int | None = None
    reason: str = ""  # why it is impossible or unknown, as a sentence
    spots: tuple[Spot, ...] = ()  # the cells that the reason is about
    # The reason as data, where it gives advice that a widget must word for its controls.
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
        """This shortest result under a move limit, for a search that took none."""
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
