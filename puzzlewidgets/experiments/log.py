"""An experiment's log, and the trials in it, replayed by the Python rules.

The first line is `Protocol.header`. Each later line is an event. The kernel's referee checks an
event here before it writes it, and scoring checks it here again.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from typing import Any

from puzzlewidgets.core import game_of
from puzzlewidgets.core.arguments import move_limit, number, whole
from puzzlewidgets.experiments.protocol import name_of
from puzzlewidgets.play.run import Run
from puzzlewidgets.table.journal import Format

LOG = Format("puzzlewidgets experiment", 1, "an experiment's log")

PLAYS = ("move", "lift", "undo", "restart")
ENDINGS = {"give up": "gave up", "timeout": "timeout"}  # each event's outcome
INTERRUPTIONS = ("hidden", "visible", "reloaded", "resumed", "uncovered")

LogEntry = dict[str, Any]


@dataclass(frozen=True)
class Trial:
    """One puzzle of an experiment, as far as it has come."""

    number: int  # from 1, in the order shown; the practice is 0
    run: Run
    undo: bool = True
    deadline: float | None = None  # on the trial's clock, in ms
    lines: tuple[LogEntry, ...] = ()
    made: tuple[tuple[Run, Any], ...] = ()  # each move, undone or not, and the run it was made in

    @property
    def outcome(self) -> str | None:
        return self.lines[-1].get("outcome") if self.lines else None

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

    def after(self, event: str, ms: float, move: Any = None, **stamp: Any) -> "Trial":
        """This trial with one more line, which begins with `stamp`. ValueError if it cannot be."""
        last = self.lines[-1]["ms"] if self.lines else 0
        late = self.deadline is not None and number("ms", ms) >= self.deadline
        if self.outcome:
            raise ValueError(f"The trial has already ended as {self.outcome!r}.")
        if (event == "shown") == bool(self.lines):
            raise ValueError('A trial begins with "shown", and has only one.')
        if number("ms", ms) < last:
            raise ValueError(f"The trial's clock goes back from {last} to {ms} ms.")
        if event not in (*INTERRUPTIONS, "shown") and late != (event == "timeout"):
            raise ValueError(f"{event!r} comes {'after' if late else 'before'} the time limit.")
        run, trial = self.run, self
        line = stamp | {"trial": self.number, "id": run.id, "puzzle": str(run.start)}
        line |= {"event": event, "ms": ms}
        if event in PLAYS:
            if event != "move" and not self.undo:
                raise ValueError("Moves cannot be taken back in this task.")
            run = run.act(event, move=move).after
            made = [(self.run, move)] * (event == "move")
            trial = replace(self, run=run, made=(*self.made, *made))
            line |= {} if move is None else {"move": str(move)}
            line |= {"position": str(run.position)}
            line |= {"outcome": "solved"} if run.position.solved else {}
        elif event in ENDINGS:
            line["outcome"] = ENDINGS[event]
        elif event == "resumed" and self.deadline is not None:
            # A dead kernel is no fault of the participant's, so the time lost is given back.
            trial = replace(self, deadline=self.deadline + ms - last)
        elif event not in (*INTERRUPTIONS, "shown"):
            raise ValueError(f"There is no event called {event!r}.")
        return replace(trial, lines=(*self.lines, line))

    def replayed(self, line: LogEntry, participant: str) -> "Trial":
        """This trial after a stored line, which must say what the rules would have written."""
        move = None
        if line["event"] == "move":
            move = self.run.position.move_named(str(line["move"]))
        elif line["event"] == "lift":
            move = next((m for m in self.run.line if str(m) == line["move"]), None)
            if move is None:
                raise ValueError(f"{line['move']!r} is not there to be lifted.")
        datetime.fromisoformat(line["time"])
        stamp = {"participant": participant, "time": line["time"]}
        trial = self.after(line["event"], line["ms"], move, **stamp)
        for name, value in ({"outcome": None} | trial.lines[-1]).items():
            if line.get(name) != value:
                raise ValueError(f"Its {name} is {line.get(name)!r}, but should be {value!r}.")
        return trial


def trials_for(header: Mapping[str, Any]) -> list[Trial]:
    """A log's trials before its first event."""
    seconds = header["trial_seconds"]
    deadline = None if seconds is None else number("trial_seconds", seconds) * 1000
    runs = (
        Run(game_of(row["game"]).parse(row["puzzle"]), move_limit(row["max_moves"]), row["id"])
        for row in header["trials"]
    )
    return [Trial(place, run, header["undo"], deadline) for place, run in enumerate(runs, 1)]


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
        trials, participant = trials_for(header), name_of(header["participant"])
        for at, line in events:  # noqa: B007 (an error names it)
            if not isinstance(line, dict):
                raise ValueError("It is not an event.")
            index = whole("trial", line["trial"], 1, len(trials)) - 1
            if index and not trials[index - 1].outcome:
                raise ValueError(f"Trial {index + 1} begins, but trial {index} has not ended.")
            trials[index] = trials[index].replayed(line, participant)
    except (KeyError, TypeError, ValueError) as error:
        why = f"It has no {error}." if isinstance(error, KeyError) else error
        raise ValueError(f"{source}, line {at}, does not replay. {why}") from None
    return trials
