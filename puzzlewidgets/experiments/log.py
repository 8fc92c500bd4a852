"""An experiment's log, and the trials in it, replayed by the Python rules.

The first line is `Protocol.header`. Each later line is an event. The kernel's referee checks an
event here before it writes it, and scoring checks it here again.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, Self

from puzzlewidgets.core import Game, Position, game_of
from puzzlewidgets.core.arguments import move_limit, number, whole
from puzzlewidgets.experiments.protocol import name_of
from puzzlewidgets.play.run import Run
from puzzlewidgets.table.journal import Format

LOG = Format("puzzlewidgets experiment", 1, "an experiment's log")

PLAYS = ("move", "lift", "undo", "restart")
ENDINGS = {"give up": "gave up", "timeout": "timeout"}  # each event's outcome
INTERRUPTIONS = ("hidden", "visible", "reloaded", "resumed", "uncovered")

LogEntry = dict[str, Any]


class MadeMove(NamedTuple):
    position: Position  # after the move
    depth: int  # how many moves then stood, this one included


@dataclass(frozen=True)
class Trial:
    """One puzzle of an experiment, as far as it has come."""

    number: int  # from 1, in the order shown; the practice is 0
    run: Run
    undo: bool = True
    deadline: float | None = None  # on the trial's clock, in ms
    lines: tuple[LogEntry, ...] = ()
    made: tuple[MadeMove, ...] = ()  # each move, undone or not

    @property
    def outcome(self) -> str | None:
        return self.lines[-1].get("outcome") if self.lines else None

    @property
    def _clock(self) -> float:
        """The ms of the last line."""
        return self.lines[-1]["ms"] if self.lines else 0

    def ms_until(self, index: int) -> float:
        """The time that the participant had used by a line. It is never more than the limit."""
        lines = self.lines[: index + 1]
        ms: float = lines[-1]["ms"]
        if self.deadline is None:
            return ms
        if lines[-1]["event"] == "timeout":  # a closed or sleeping page notices it late
            ms = self.deadline
        for before, line in pairwise(lines):
            if line["event"] == "resumed":
                ms -= line["ms"] - before["ms"]  # the time that was given back
        return round(ms, 3)

    def after(self, event: str, ms: float, move: Any = None, **stamp: Any) -> Self:
        """This trial with one more line, which begins with `stamp`. ValueError if it cannot be."""
        self._check_timing(event, ms)
        trial = self
        line = stamp | self._line(event, ms)
        if event in PLAYS:
            trial = self._played(event, move)
            if move is not None:
                line["move"] = str(move)
            line["position"] = str(trial.run.position)
            if trial.run.position.solved:
                line["outcome"] = "solved"
        elif event in ENDINGS:
            line["outcome"] = ENDINGS[event]
        elif event == "resumed" and self.deadline is not None:
            # A dead kernel is no fault of the participant's, so the time lost is given back.
            trial = replace(self, deadline=self.deadline + ms - self._clock)
        elif event not in (*INTERRUPTIONS, "shown"):
            raise ValueError(f"There is no event called {event!r}.")
        return replace(trial, lines=(*self.lines, line))

    def _line(self, event: str, ms: float) -> LogEntry:
        """What every event's line holds, after its stamp."""
        return {
            "trial": self.number,
            "id": self.run.id,
            "puzzle": str(self.run.start),
            "event": event,
            "ms": ms,
        }

    def _check_timing(self, event: str, ms: float) -> None:
        now = number("ms", ms)
        if self.outcome:
            raise ValueError(f"The trial has already ended as {self.outcome!r}.")
        is_first = not self.lines
        if is_first != (event == "shown"):
            raise ValueError('A trial begins with "shown", and has only one.')
        if now < self._clock:
            raise ValueError(f"The trial's clock goes back from {self._clock} to {ms} ms.")
        if event in (*INTERRUPTIONS, "shown"):
            return
        late = self.deadline is not None and now >= self.deadline
        if late and event != "timeout":
            raise ValueError(f"{event!r} comes after the time limit.")
        if event == "timeout" and not late:
            raise ValueError(f"{event!r} comes before the time limit.")

    def _played(self, event: str, move: Any) -> Self:
        if event != "move" and not self.undo:
            raise ValueError("Moves cannot be taken back in this task.")
        run = self.run.act(event, move=move).after
        made = self.made
        if event == "move":
            made = (*made, MadeMove(run.position, len(run.moves)))
        return replace(self, run=run, made=made)

    def replayed(self, line: LogEntry, participant: str) -> Self:
        """This trial after a stored line, which must say what the rules would have written."""
        move = self._move_in(line)
        datetime.fromisoformat(line["time"])  # it raises unless this is a time
        stamp = {"participant": participant, "time": line["time"]}
        trial = self.after(line["event"], line["ms"], move, **stamp)
        expected = {"outcome": None} | trial.lines[-1]
        for name, value in expected.items():
            if line.get(name) != value:
                raise ValueError(f"Its {name} is {line.get(name)!r}, but should be {value!r}.")
        return trial

    def _move_in(self, line: LogEntry) -> Any:
        """The move that a stored line names, or None if its event has no move."""
        if line["event"] == "move":
            return self.run.position.move_named(str(line["move"]))
        if line["event"] != "lift":
            return None
        move = next((m for m in self.run.moves if str(m) == line["move"]), None)
        if move is None:
            raise ValueError(f"{line['move']!r} is not there to be lifted.")
        return move


def _unplayed_trials(header: Mapping[str, Any]) -> list[Trial]:
    """A log's trials before its first event. Unlike a table's row, none may lack a field."""
    seconds = header["trial_seconds"]
    deadline = None if seconds is None else number("trial_seconds", seconds) * 1000
    trials = []
    for place, stored in enumerate(header["trials"], 1):
        trials.append(Trial(place, unplayed_run(stored), header["undo"], deadline))
    return trials


def unplayed_run(stored: Mapping[str, Any]) -> Run:
    """The start of one of the `trials` in a log's first line."""
    start = _parsed(type(game_of(stored["game"])), stored["puzzle"])
    return Run(start, move_limit(stored["max_moves"]), stored["id"])


@lru_cache(maxsize=1024)
def _parsed(game_class: type[Game], text: str) -> Position:
    """Every log of a study lists the same puzzles. A game that is redefined is another class."""
    start: Position = game_class().parse(text)
    return start


def replay(
    header: Mapping[str, Any],
    events: Iterable[tuple[int, Any]],
    source: object,
    header_line: int = 1,
) -> list[Trial]:
    """Every trial of a log, begun or not. Each event comes with its line number.

    ValueError names the first line that does not replay.
    """
    at = header_line
    try:
        trials = _unplayed_trials(header)
        participant = name_of(header["participant"])
        for at, line in events:  # noqa: B007 (an error names it)
            if not isinstance(line, dict):
                raise ValueError("It is not an event.")
            index = whole("trial", line["trial"], 1, len(trials)) - 1
            if index > 0 and not trials[index - 1].outcome:
                raise ValueError(f"Trial {index + 1} begins, but trial {index} has not ended.")
            trials[index] = trials[index].replayed(line, participant)
    except (KeyError, TypeError, ValueError) as error:
        raise does_not_replay(source, at, error) from None
    return trials


def does_not_replay(source: object, line_number: int, error: Exception) -> ValueError:
    why = f"It has no {error}." if isinstance(error, KeyError) else error
    return ValueError(f"{source}, line {line_number}, does not replay. {why}")
