"""Read and replay every log that `score` is given, and say what was left out."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from puzzlewidgets.experiments.game.log import GAME_LOG, is_game_log, replay_game
from puzzlewidgets.experiments.log import LOG, Trial, replay
from puzzlewidgets.experiments.protocol import name_of
from puzzlewidgets.experiments.scoring.log_files import (
    LARGEST,
    LogFile,
    might_hold_more,
    searchable,
)
from puzzlewidgets.experiments.scoring.log_text import FoundLog, logs_in
from puzzlewidgets.play.run import Run
from puzzlewidgets.table.decoding import decode
from puzzlewidgets.table.journal import check_version

REMEDY = (
    "Unpack it or save it as plain text, and see that the log's first line is whole. Mail can "
    "break a pasted log's lines or change its quotes: ask for the file as an attachment."
)


class ReplayedLog(NamedTuple):
    path: Path
    found: FoundLog
    trials: list[Trial]  # of a game, its attempts

    @property
    def participant(self) -> str:
        return name_of(self.found.header["participant"])

    @property
    def task(self) -> str:
        return str(self.found.header.get("task"))


@dataclass
class LogReader:
    encoding: str | None = None  # of the files that are not Unicode
    logs: list[ReplayedLog] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # reasons to score nothing
    notes: list[str] = field(default_factory=list)  # to warn with
    skipped: list[Path] = field(default_factory=list)  # files that might hold a log

    def read(self, file: LogFile) -> None:
        path = file.path
        try:
            if not file.must_be_a_log and path.stat().st_size > LARGEST:
                self.skipped.append(path)
                return
            content = path.read_bytes()
        except OSError:
            if file.must_be_a_log:
                raise
            self.skipped.append(path)
            return

        try:
            found, orphans = self._find(path, content)
        except ValueError as error:  # it is not text
            reports = self.faults if file.must_be_a_log else self.notes
            reports.append(f"{path} seems to hold a log, but could not be read. {error}")
            return
        if file.must_be_a_log and not found:
            self.faults.append(_why_no_log(path, content))
        elif orphans or might_hold_more(path, content, len(found)):
            self.skipped.append(path)
        for log in found:
            try:
                self.logs.append(ReplayedLog(path, log, _replayed(log)))
            except ValueError as error:
                self.faults.append(str(error))

    def _find(self, path: Path, content: bytes) -> tuple[list[FoundLog], list[int]]:
        if LOG.name.encode() not in searchable(content):
            return [], []
        text, notes = self._decode(content)
        found, orphans = logs_in(text, str(path))
        if found:
            self.notes += [f"{path}: {note}" for note in notes]
        return found, orphans

    def _decode(self, content: bytes) -> tuple[str, tuple[str, ...]]:
        """Logs come from many machines, so one `encoding` must not spoil those in Unicode."""
        try:
            text, notes = decode(content)
        except ValueError:
            return decode(content, self.encoding)
        if notes and self.encoding:
            return decode(content, self.encoding)
        return text, notes

    def distinct_logs(self) -> list[ReplayedLog]:
        """A log may be downloaded or posted after every trial. Only its fullest copy counts."""
        kept: dict[tuple[str, str], list[ReplayedLog]] = {}  # by participant and task
        for log in sorted(self.logs, key=lambda log: -len(log.found.events)):
            others = kept.setdefault((log.participant, log.task), [])
            fuller = next((other for other in others if log.found.begins(other.found)), None)
            if fuller is None:
                self._note_flaws(log, others)
                others.append(log)
            elif fuller.path != log.path:
                self.notes.append(
                    f"All of {log.found.source} is also in {fuller.found.source}, "
                    "so it is scored only there."
                )
        chosen = {id(log) for logs in kept.values() for log in logs}
        return [log for log in self.logs if id(log) in chosen]

    def _note_flaws(self, log: ReplayedLog, others: list[ReplayedLog]) -> None:
        source = log.found.source
        if log.found.cut_line:
            self.notes.append(
                f"{source}, line {log.found.cut_line}, is cut short and was left out."
            )
        if not any(trial.lines for trial in log.trials):
            self.notes.append(f"{source} has no trial of {log.participant!r}, so it gives no row.")
        if others:
            self.notes.append(
                f"{others[0].found.source} and {source} are both logs of {log.participant!r} "
                "in one task. Both are scored."
            )


def _replayed(log: FoundLog) -> list[Trial]:
    is_game = is_game_log(log.header)
    check_version(log.header, GAME_LOG if is_game else LOG, log.source)
    if log.damage:
        raise ValueError(
            f"Line {log.damage.line} of {log.source} is damaged: {log.damage.text[:40]!r} stands "
            "among the events, but is not a whole one. Compare it with the original log."
        )
    replay_log = replay_game if is_game else replay
    trials = replay_log(log.header, log.events, log.source, log.header_line)
    return [_without_frames(trial) for trial in trials]


def _without_frames(trial: Trial) -> Trial:
    """A played run holds every frame that was shown, which would fill memory in a large study."""
    run = trial.run
    return replace(trial, run=Run(run.start, run.max_moves, run.id))


def _why_no_log(path: Path, content: bytes) -> str:
    if not content.strip():
        return f"{path} is empty."
    if might_hold_more(path, content, 0):
        return f"{path} might hold a log, but none could be read. {REMEDY}"
    return f"{path} is not {LOG.noun}."
