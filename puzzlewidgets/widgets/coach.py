"""What the solver can tell a player: the outlook, a hint, and how good a move was."""

from typing import Any, Unpack

from puzzlewidgets.core import Limits, Position, Result, Status, game_of
from puzzlewidgets.core.words import plural
from puzzlewidgets.widgets.session import Session


class Coach:
    """Keeps its answers, so that an undo, a hint and the log search nothing twice."""

    def __init__(self) -> None:
        self._known: dict[tuple[Position, int | None], Result] = {}

    def solve(self, position: Position, left: int | None, **limits: Unpack[Limits]) -> Result:
        result = self._known.get((position, left))
        if result is None:
            result = game_of(position).solve(position, max_moves=left, **limits)
            if result.status is not Status.UNKNOWN:
                self._known[position, left] = result
        return result

    def knows_lost(self, position: Position, left: int | None) -> bool:
        result = self._known.get((position, left))
        return result is not None and result.status is Status.IMPOSSIBLE

    def quality(
        self, position: Position, left: int | None, move: Any, **limits: Unpack[Limits]
    ) -> str:
        """One of optimal, winning (but not by a shortest line), losing and unknown."""
        after = self.solve(position.play(move), left and left - 1, **limits)
        if after.status is not Status.SOLVED:
            return "losing" if after.status is Status.IMPOSSIBLE else "unknown"
        best = self.solve(position, left, **limits).fewest
        if best is None:
            return "unknown"
        return "optimal" if len(after.moves) < best else "winning"


def outlook(
    result: Result, used: int = 0, best: int | None = None, count: int | None = None
) -> str:
    """Whether the puzzle can still be won, after `used` moves."""
    if result.start.solved:
        solved = f"Solved in {plural(used, 'move')}."
        if best is None:
            return solved
        return f"{solved} " + (
            f"The best possible is {best}." if best < used else "No line is shorter."
        )
    if result.status is Status.SOLVED:
        ways = f" {plural(count, 'solution')} left." if count else ""
        return f"Can {'still ' if used else ''}be won in {plural(len(result.moves), 'move')}.{ways}"
    if result.status is Status.UNKNOWN:
        return f"It is unknown whether this can be won. {result.reason}"
    if not used:
        return f"{result.verdict}. {result.reason}"
    if result.max_moves == 0:
        return "No moves are left. Undo to try another way."
    within = f" within {plural(result.max_moves, 'move')}" if result.max_moves else ""
    return " ".join(filter(None, [f"No win is left{within}.", result.reason, "Undo to go back."]))


def progress(session: Session, best: int | None) -> str:
    limit = "" if session.max_moves is None else f" of {session.max_moves}"
    return f"Moves: {len(session.line)}{limit}" + (f". Best possible: {best}" if best else "")
