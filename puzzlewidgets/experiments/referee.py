"""The kernel's side of an experiment: it judges the runner's requests and keeps the log.

referee.js gives the same answers on a page that has no kernel.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from puzzlewidgets.core import Gesture
from puzzlewidgets.core.frames import Frame
from puzzlewidgets.core.words import listed
from puzzlewidgets.drawing.scene_json import Json
from puzzlewidgets.experiments.log import LOG, LogEntry, Trial, replay
from puzzlewidgets.experiments.protocol import Protocol
from puzzlewidgets.play.screen import play_area_state
from puzzlewidgets.table.journal import Journal


class Referee:
    """Holds a participant's log, new or to go on with, until it is closed."""

    def __init__(self, protocol: Protocol, participant: str, path: Path, source: str) -> None:
        self.protocol, self.participant, self.path = protocol, participant, path
        self._words = protocol.words()
        self._header = protocol.header(participant, source)
        self._journal = self._claim()
        try:
            self.trials = replay(self._journal.header, self._journal.entries.items(), path)
        except ValueError:
            self.close()
            raise
        self._practice: Trial | None = None
        self._wrote = False
        self._opened = False

    def _claim(self) -> Journal:
        journal = Journal(self.path, LOG, self._header)
        try:
            if _goes_on(journal.header, self._header, bool(journal.entries), self.path):
                self._header = journal.header
                return journal
        except ValueError:
            journal.close()
            raise
        journal.close()
        journal.path.unlink()  # it was only set up, and now the options have changed
        return Journal(self.path, LOG, self._header)

    def check(self, protocol: Protocol, participant: str) -> None:
        """Raise ValueError unless a new referee for these could take over the log."""
        header = protocol.header(participant, self._header["source"])
        if self.path.exists():
            _goes_on(self._header, header, bool(self.trials[0].lines), self.path)

    def close(self) -> None:
        self._journal.close()

    def open(self) -> Json:
        """Whose task it is, how many trials are done, and the clock of one that was left half way.

        `seen` tells a view that it is not the first, so someone else may be looking at it.
        """
        done = sum(trial.outcome is not None for trial in self.trials)
        order = self.protocol.order(self.participant)
        task = self.protocol.options | self._words
        task["trials"] = [self._words["trials"][index] for index in order]
        seen = self._opened
        self._opened = True
        return {
            "participant": self.participant,
            "task": task,
            "done": done,
            "interruption": self._interruption(done),
            "seen": seen,
        }

    def _interruption(self, done: int) -> Json | None:
        if done == len(self.trials) or not self.trials[done].lines:
            return None
        lines = self.trials[done].lines
        # A busy kernel stamps a line late, so the earliest estimate of the start is the best.
        start = min(_ms(datetime.fromisoformat(line["time"])) - line["ms"] for line in lines)
        ms = max(lines[-1]["ms"], _ms(datetime.now(UTC)) - start)
        return {"event": "reloaded" if self._wrote else "resumed", "ms": ms}

    def look(self, trial: int) -> Json:
        """A trial as it stands. The practice starts afresh."""
        if trial == 0 and self.protocol.practice:
            practice = Trial(0, self.protocol.practice, self.protocol.options["undo"])
            self._practice = practice.after("shown", 0)
        return self._view(self._trial(trial))

    def act(
        self, trial: int, event: str, ms: float, spots: Sequence[Any] = (), piece: str | None = None
    ) -> Json:
        """Judge an event or a "gesture", put it on disk, and give the trial as it then stands."""
        before = self._trial(trial)
        move = None
        frames: Sequence[Frame] = ()
        try:
            if event in ("gesture", "undo", "restart"):
                gesture = Gesture(tuple((row, column) for row, column in spots), piece)
                act = before.run.act(event, gesture)
                if event == "gesture":
                    move = act.move
                event = act.action  # a gesture turns out to be a "move" or a "lift"
                frames = act.frames
            return self._view(self.record(trial, event, ms, move), frames)
        except ValueError:
            return self._view(before) | {"refused": True}

    def record(self, trial: int, event: str, ms: float, move: Any = None) -> Trial:
        """An event counts only once it is on disk. The practice is not logged."""
        time = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        after = self._trial(trial).after(event, ms, move, participant=self.participant, time=time)
        if trial == 0:
            self._practice = after
        else:
            self._write(after.lines[-1])
            self.trials[trial - 1] = after
            if self.trials[-1].outcome:
                self.close()  # so that the finished log can be moved
        return after

    def _trial(self, number: int) -> Trial:
        if number == 0 and self._practice:
            return self._practice
        return self.trials[number - 1]

    def _write(self, line: LogEntry) -> None:
        try:
            self._journal.append(line)
        except FileNotFoundError:  # deleted or moved: every line is still in memory
            if self.path.exists():
                raise
            self._journal.close()
            self._journal = Journal(self.path, LOG, self._header)
            for trial in self.trials:
                for earlier in trial.lines:
                    self._journal.append(earlier)
            self._journal.append(line)
        self._wrote = True

    def _view(self, trial: Trial, frames: Sequence[Frame] = ()) -> Json:
        run = trial.run
        return play_area_state(run, frames or [run.still()]) | {
            "used": len(run.moves),
            "limit": run.max_moves,
            "undoable": run.allows("undo"),
            "stuck": run.left == 0 or not run.position.moves(),
            "deadline": trial.deadline,
            "outcome": trial.outcome,
        }


def _goes_on(stored: Json, header: Json, begun: bool, path: Path) -> bool:
    """Whether a log is this one. Another is refused, unless it is the participant's and unused."""
    differing = [name for name, value in header.items() if stored.get(name) != value]
    if differing == ["trials"] and begun:  # in one task, only the way that ids are written differs
        return True
    if "participant" in differing:
        raise ValueError(
            f"{path} is the log of participant {stored.get('participant')!r}. "
            f"Choose another file for {header['participant']!r}."
        )
    if differing and begun:
        plain_words = {"trials": "its puzzles", "source": f"its source ({stored.get('source')})"}
        names = [plain_words.get(name, name) for name in differing if name != "task"]
        what = listed(names or ["task"])
        raise ValueError(
            f"{path} is this participant's log of another task: it differs in {what}. "
            "For a new session, give another log= folder. To go on with the old one, use its "
            "puzzles and options."
        )
    return not differing


def _ms(time: datetime) -> float:
    return time.timestamp() * 1000
