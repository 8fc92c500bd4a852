"""What the solver can tell a player: the outlook, a hint, and how good each move was."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Unpack

from puzzlewidgets.core import Budget, Limits, Position, Result, Status, Stopped, game_of
from puzzlewidgets.core.full_install import needs_full_install
from puzzlewidgets.core.words import plural
from puzzlewidgets.play.run import Event, Run
from puzzlewidgets.play.settings import worded_for_controls

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Advice:
    run: Run
    result: Result  # from the run's position, within the moves that it has left
    best: int | None = None  # the fewest moves from its start
    doomed: bool = False  # its start had no win either
    unaided: Result | None = None  # the first solution that there was without hints
    count: int | None = None  # how many of those there are

    def __str__(self) -> str:
        if self.doomed:
            limit = _within(self.run.max_moves)
            return f"This puzzle cannot be won{limit}, even from the start."
        used = len(self.run.moves)
        if self.run.hinted and self.count:
            ways = f"Without the hinted pieces, it has {plural(self.count, 'solution')}."
            return f"{outlook(self.result, used, self.best)} {ways}"
        return outlook(self.result, used, self.best, self.count)

    @property
    def excuse(self) -> str:
        """Why there is no hint or solution to show."""
        if self.result.status is Status.UNKNOWN:
            return "The search stopped before it had an answer. There may still be a win."
        return f"It cannot be won from here{_within(self.result.max_moves)}."

    def hint(self, piece: str | None = None) -> Event:
        """Point out the next move. Where moves commute, place a piece: `piece`, if one is held."""
        run = self.run
        position = run.position
        moves: Sequence[Any] = self.result.moves
        if game_of(position).any_order:
            if self.unaided and set(run.hinted) <= set(self.unaided.moves):  # keep to one solution
                moves = tuple(move for move in self.unaided.moves if move not in run.hinted)
            moves, _ = position.showing_order(moves)
            wanted = (move for move in moves if position.gesture(move).piece == piece)
            return run.act("hint", move=next(wanted, moves[0]))
        frame = run.still(f"Hint: {position.frames(moves[0])[0].caption}")
        scene = frame.scene.marked(position.gesture(moves[0]).spots, "hint")
        return Event("hint", run, run, moves[0], (frame._replace(scene=scene),))


class Coach:
    """Keeps its answers, so that an undo, a hint and the log search nothing twice.

    A position carries its rules, so answers under different rules never meet.
    """

    def __init__(self) -> None:
        self._results: dict[tuple[Position, int | None], Result] = {}
        self._counts: dict[Position, int | None] = {}

    def remember(self, result: Result) -> Result:
        if result.status is not Status.UNKNOWN:
            self._results[result.start, result.max_moves] = result
        return result

    def solve(self, position: Position, max_moves: int | None, **limits: Unpack[Limits]) -> Result:
        known = self._results.get((position, max_moves))
        if known is not None:
            return known
        return self.remember(game_of(position).solve(position, max_moves=max_moves, **limits))

    def count(self, position: Position, **limits: Unpack[Limits]) -> int | None:
        """How many solutions there are. None if the game lists none, or a limit ends the count."""
        if position not in self._counts:
            with suppress(Stopped):
                self._counts[position] = game_of(position).count(position, **limits)
        return self._counts.get(position)

    def advise(self, run: Run, **limits: Unpack[Limits]) -> Iterator[Advice]:
        """The outlook as soon as it is known, and again if there are solutions to count."""
        budget = Budget(**limits)
        result = budget.restated(self.solve(run.position, run.left, **budget.left))
        budget.progress = None  # what follows only adds to an answer
        first = self._results.get((run.start, run.max_moves))
        if first is None and result.status is Status.SOLVED:  # a move cut its search short
            first = self.solve(run.start, run.max_moves, **budget.left)
        best = None
        doomed = False
        if first is not None:
            best = None if game_of(run.start).fixed_length else first.fewest
            doomed = bool(run.moves) and first.status is Status.IMPOSSIBLE
        unaided = result
        if run.hinted and result.moves:
            left = _more_moves(run.left, len(run.hinted))
            unaided = self.solve(run.unaided, left, **budget.left)
        advice = Advice(run, result, best, doomed, unaided if unaided.moves else None)
        if advice.unaided is None or unaided.start not in self._counts:
            yield advice
        if advice.unaided:
            yield replace(advice, count=self.count(unaided.start, **budget.left))

    def quality(self, run: Run, move: Any, **limits: Unpack[Limits]) -> str:
        """One of optimal, winning (but not by a shortest solution), losing and unknown."""
        after = self.solve(run.position.play(move), _more_moves(run.left, -1), **limits)
        if after.status is not Status.SOLVED:
            return "losing" if after.status is Status.IMPOSSIBLE else "unknown"
        best = self.solve(run.position, run.left, **limits).fewest
        if best is None:
            return "unknown"
        return "optimal" if len(after.moves) < best else "winning"


class Log:
    """The record of what a player did."""

    COLUMNS = ("id", "action", "position", "move", "ms", "quality")
    JUDGED = ("move", "redo", "hint")

    def __init__(self, coach: Coach) -> None:
        self.events: list[Event] = []
        self._coach = coach
        self._quality: dict[int, str] = {}  # by row; the coach would search again for an unknown

    def table(self, **limits: Unpack[Limits]) -> "pd.DataFrame":
        """Moves are judged here and not as they are made, so that play never waits for a search."""
        with needs_full_install("Player.log"):
            import pandas as pd

        rows = []
        for number, event in enumerate(list(self.events)):
            run = event.before
            move = None if event.move is None else str(event.move)
            if event.action in self.JUDGED and move and number not in self._quality:
                self._quality[number] = self._coach.quality(run, event.move, **limits)
            ms = round(float(event.ms), 1)
            quality = self._quality.get(number)
            rows.append((run.id, event.action, str(run.position), move, ms, quality))
        return pd.DataFrame(rows, columns=list(self.COLUMNS))


def cut_short(result: Result) -> bool:
    """Whether the move limit may be all that makes this impossible."""
    if result.status is not Status.IMPOSSIBLE or result.max_moves is None or result.spots:
        return False
    bound = result.start.lower_bound()
    if game_of(result.start).fixed_length and 0 < bound <= result.max_moves:
        return False
    return bound < math.inf and bool(result.start.moves())


def outlook(
    result: Result, used: int = 0, best: int | None = None, count: int | None = None
) -> str:
    """Whether the puzzle can still be won, after `used` moves."""
    if result.start.solved:
        solved = f"Solved in {plural(used, 'move')}."
        if best is None:
            return solved
        if best < used:
            return f"{solved} The best possible is {best}."
        return f"{solved} No solution is shorter."
    if result.status is Status.SOLVED:
        can = "Can still" if used else "Can"
        ways = f" {plural(count, 'solution')} left." if count else ""
        return f"{can} be won in {plural(len(result.moves), 'move')}.{ways}"
    if result.status is Status.UNKNOWN:
        return f"It is unknown whether this can be won. {result.reason}"
    if not used:
        return f"{result.verdict}. {worded_for_controls(result).reason}"
    if result.max_moves == 0:
        return "No moves are left. Undo to try another way."
    lost = f"It can no longer be won{_within(result.max_moves)}."
    # In mid-game the way out is an undo, so advice to change a setting is left out.
    cause = result.explanation.cause if result.explanation else result.reason
    if cause:
        return f"{lost} {cause} Undo to go back."
    return f"{lost} Undo to go back."


def _more_moves(left: int | None, more: int) -> int | None:
    """With no limit, or no move left, that stays so."""
    return left + more if left else left


def _within(max_moves: int | None) -> str:
    return "" if max_moves is None else f" within {plural(max_moves, 'move')}"
