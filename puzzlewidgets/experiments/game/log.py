"""A game's log, and the attempts in it, replayed by the Python rules.

It is an experiment's log in which levels come in any order and any number of times. A line's
`trial` is its level's place in the header's `trials`. Its `visit` goes up by one whenever a level
is opened or retried.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from puzzlewidgets.core.arguments import whole
from puzzlewidgets.experiments.log import LOG, LogEntry, Trial, does_not_replay, unplayed_run
from puzzlewidgets.experiments.protocol import name_of
from puzzlewidgets.table.journal import Format
from puzzlewidgets.table.levels import Level

# It keeps the experiment's name, so that an older release finds it and asks for an upgrade.
GAME_LOG = Format(LOG.name, 2, "a game's log")

SHARED_EVENTS = ("shown", "move", "lift", "undo", "hidden", "visible", "reloaded")
ENDINGS = {"retry": "retried", "leave": "left"}  # each event's outcome


@dataclass(frozen=True, kw_only=True)
class Attempt(Trial):
    """One try at a level, as far as it has come."""

    level: Level
    answers: bool  # whether the page gives hints
    visit: int = 0

    @property
    def hints(self) -> int:
        return sum(line["event"] == "hint" for line in self.lines)

    def after(self, event: str, ms: float, move: Any = None, **stamp: Any) -> Self:
        if event in SHARED_EVENTS:
            return super().after(event, ms, move, **stamp)
        line = stamp | self._line(event, ms)
        if event in ENDINGS:
            line["outcome"] = ENDINGS[event]
        elif event != "hint":
            raise ValueError(f"A game has no event called {event!r}.")
        elif self.answers:
            line["move"] = str(move)
        else:
            raise ValueError("This game gives no hints.")
        self._check_timing(event, ms)
        return replace(self, lines=(*self.lines, line))

    def _line(self, event: str, ms: float) -> LogEntry:
        return super()._line(event, ms) | self.level._asdict() | {"visit": self.visit}

    def _move_in(self, line: LogEntry) -> Any:
        if line["event"] == "hint":
            return self.run.position.move_named(str(line["move"]))
        return super()._move_in(line)


def is_game_log(header: Mapping[str, Any]) -> bool:
    return header.get("mode") == "game"


def replay_game(
    header: Mapping[str, Any],
    events: Iterable[tuple[int, Any]],
    source: object,
    header_line: int = 1,
) -> list[Trial]:
    """A log's attempts, in order. A visit with no move and no hint is none.

    Each event comes with its line number. ValueError names the first line that does not replay.
    """
    at = header_line
    visits: list[Attempt] = []
    try:
        unplayed = _unplayed_attempts(header)
        participant = name_of(header["participant"])
        for at, line in events:  # noqa: B007 (an error names it)
            if not visits or visits[-1].outcome:
                index = whole("trial", line["trial"], 1, len(unplayed)) - 1
                visits.append(replace(unplayed[index], visit=len(visits) + 1))
            visits[-1] = visits[-1].replayed(line, participant)
    except (KeyError, TypeError, ValueError) as error:
        raise does_not_replay(source, at, error) from None
    return [visit for visit in visits if visit.made or visit.hints]


def _unplayed_attempts(header: Mapping[str, Any]) -> list[Attempt]:
    """For each level, an attempt before its first event."""
    attempts = []
    for place, stored in enumerate(header["trials"], 1):
        level = Level(whole("chapter", stored["chapter"]), whole("number", stored["number"]))
        run = unplayed_run(stored)
        attempts.append(Attempt(place, run, header["undo"], level=level, answers=header["answers"]))
    return attempts
