"""Score logs: a row for each trial or each attempt at a level, worked out from its moves."""

import json
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Event
from typing import Any

import pandas as pd

from puzzlewidgets.core import Limits, Position, Result, Status, Stopped, game_of
from puzzlewidgets.core.arguments import check_options
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress, Reporter
from puzzlewidgets.experiments.game.log import Attempt, is_game_log
from puzzlewidgets.experiments.log import INTERRUPTIONS, Trial
from puzzlewidgets.experiments.scoring.log_files import log_files
from puzzlewidgets.experiments.scoring.log_reading import REMEDY, LogReader, ReplayedLog
from puzzlewidgets.table.levels import Level
from puzzlewidgets.table.rows import puzzle_id, split_options

COLUMNS = {
    "participant": str,
    "trial": "int64",
    "id": str,
    "outcome": str,
    "moves": "int64",
    "excess_moves": "Int64",
    "first_move_ms": "float64",
    "total_ms": "float64",
    "first_error": "Int64",
    "interrupted": bool,
    "undos": "int64",
    "fewest": "Int64",
    "game": str,
    "puzzle": str,
    "source": str,
    "log": str,
}
# These follow if some log is a game's.
GAME_COLUMNS = {"chapter": "Int64", "number": "Int64", "attempt": "Int64", "hints": "Int64"}


def score(
    logs: str | Path | Iterable[str | Path],
    *,
    encoding: str | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = True,
    **unknown: Any,
) -> pd.DataFrame:
    """Turn logs into a table, with a row for each trial, or for each attempt in a game.

    Every move is replayed by the rules. A log that does not replay raises ValueError with its file
    and line. A warning names each file that was skipped but might hold a log.

    Parameters
    ----------
    logs : str, Path or list
        A file, a folder, a pattern such as "logs/**/*.jsonl", or a list of these.
        The files may also be JSON or CSV exports that have logs inside them.
    encoding : str, optional
        The encoding of files that are not Unicode, such as "cp1251".
    time_limit, memory_limit : float or None
        Seconds and bytes for each search. A limit leaves some cells blank, with a warning.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function
        False hides the bar. A function is called in its place with the count of positions expanded.
    **unknown
        Any other keyword is an error.

    Returns
    -------
    DataFrame
        With these columns:

        - participant, trial: who played, and the trial's number from 1, in the order shown.
        - id: the puzzle's id, by which you can merge the scores with the puzzle table.
        - outcome: "solved", "gave up", "timeout", or "unfinished" if the log ends in the trial.
        - moves: every move made, including those that were undone.
        - excess_moves: `moves` minus `fewest`, for a solved trial.
        - first_move_ms, total_ms: the time to the first move, and to the end of the trial.
        - first_error: the number of the first move that is not part of a shortest solution.
          It is blank if there is no such move, or if the puzzle has no solution.
        - interrupted: whether the page was hidden, reloaded, resumed or uncovered in the trial.
        - undos: how often the participant undid, restarted or lifted a piece.
        - fewest: the length of a shortest solution.
        - game, puzzle, log: the game's name, the puzzle's text and the log's file.
        - source: "notebook", "page" or "simulated".

        The log of a page saved with mode="game" gives a row for each attempt that has a move or
        a hint. `trial` counts the attempts in that log, and `outcome` is "solved", "retried",
        "left" or "unfinished". Such a log adds these columns, which are blank for experiments:

        - chapter, number: the level's place in the campaign.
        - attempt: which of the player's attempts at this level it is, from 1.
        - hints: how many hints were shown.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> from puzzlewidgets.play.simulate import simulate
    >>> log = simulate(match3.parse("R.R.R"), participant="sim", log="logs", skill=1)
    >>> pw.score("logs")[["participant", "outcome", "moves", "excess_moves"]]
      participant outcome  moves  excess_moves
    0         sim  solved      2             0
    """
    check_options(score, unknown)
    options = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    _, limits = split_options((), options)
    replayed = _read(logs, encoding, progress)
    ids = _numeric_ids(replayed)
    rows = []
    with Reporter(progress, len(replayed), "logs") as reporter:
        solver = _CachedSolver(limits | Limits(progress=reporter.for_searches))
        for log in replayed:
            for row in _rows(log, solver):
                row["id"] = ids.get((log.task, row["id"]), row["id"])
                rows.append(row)
            reporter.advance()
    for reason in solver.reasons_to_stop:
        blanks = "Some of fewest, excess_moves and first_error are blank for want of an answer."
        warnings.warn(f"{reason} {blanks}", stacklevel=2)

    dtypes: dict[str, Any] = dict(COLUMNS)
    if any(is_game_log(log.found.header) for log in replayed):
        dtypes |= GAME_COLUMNS
    if ids:
        dtypes["id"] = None  # some are numbers, so pandas chooses
    columns = {}
    for name, dtype in dtypes.items():
        columns[name] = pd.Series([row.get(name) for row in rows], dtype=dtype)
    return pd.DataFrame(columns)


class _CachedSolver:
    """Participants meet the same positions again and again, and each is solved once."""

    def __init__(self, limits: Limits) -> None:
        self.reasons_to_stop: set[str] = set()  # of the searches that gave no answer
        self._limits = limits
        self._results: dict[tuple[Position, int | None], Result] = {}

    def solve(self, position: Position, max_moves: int | None) -> Result:
        if (position, max_moves) in self._results:
            return self._results[position, max_moves]
        cancel = self._limits.get("cancel")
        if cancel and cancel.is_set():
            raise Stopped("Scoring was cancelled.")
        result = game_of(position).solve(position, max_moves=max_moves, **self._limits)
        if result.status is Status.UNKNOWN:
            self.reasons_to_stop.add(result.reason)
        self._results[position, max_moves] = result
        return result


def _read(logs: Any, encoding: str | None, progress: Progress) -> list[ReplayedLog]:
    files = log_files(logs)
    reader = LogReader(encoding)
    with Reporter(progress, len(files), "files") as reporter:
        for file in files:
            reader.read(file)
            reporter.advance()
    if reader.faults:
        raise ValueError("\n".join(reader.faults))
    replayed = reader.distinct_logs()
    for note in reader.notes:
        warnings.warn(note, stacklevel=3)
    if reader.skipped:
        skipped = ", ".join(map(str, reader.skipped))
        warnings.warn(f"Skipped what might be a log in {skipped}. {REMEDY}", stacklevel=3)
    if not replayed:
        raise ValueError(f"No log was found in {logs}.")
    return replayed


def _numeric_ids(logs: list[ReplayedLog]) -> dict[tuple[str, str], float]:
    """The ids that were numbers, by task and text.

    Logs from earlier releases do not mark them, so a newer log of the task speaks for those too.
    """
    numbers = {}
    for log in logs:
        for trial in log.found.header["trials"]:
            if trial.get("id_type") != "number":
                continue
            try:
                number = json.loads(trial["id"])
            except (TypeError, ValueError):  # it was edited by hand, and stays text
                continue
            numbers[log.task, trial["id"]] = number
            if number == 0:  # earlier releases logged a made-up id in its place
                numbers[log.task, puzzle_id(trial["game"], trial["puzzle"])] = number
    return numbers


def _rows(log: ReplayedLog, solver: _CachedSolver) -> Iterator[dict[str, Any]]:
    attempts: Counter[Level] = Counter()  # so far, at each level of a game
    for trial in log.trials:
        if not trial.lines:
            continue
        row = _row(log, trial, solver)
        if isinstance(trial, Attempt):
            attempts[trial.level] += 1
            row["trial"] = attempts.total()
            row["chapter"] = trial.level.chapter
            row["number"] = trial.level.number
            row["attempt"] = attempts[trial.level]
            row["hints"] = trial.hints
        yield row


def _row(log: ReplayedLog, trial: Trial, solver: _CachedSolver) -> dict[str, Any]:
    start = trial.run.start
    events = [line["event"] for line in trial.lines]
    fewest = solver.solve(start, trial.run.max_moves).fewest
    moves = len(trial.made)
    return {
        "participant": log.participant,
        "trial": trial.number,
        "id": trial.run.id,
        "outcome": trial.outcome or "unfinished",
        "moves": moves,
        "excess_moves": moves - fewest if fewest and trial.outcome == "solved" else None,
        "first_move_ms": trial.ms_until(events.index("move")) if moves else None,
        "total_ms": trial.ms_until(len(events) - 1) if trial.outcome else None,
        "first_error": _first_error(trial, fewest, solver) if fewest else None,
        "interrupted": any(event in INTERRUPTIONS for event in events),
        "undos": sum(event in ("undo", "lift", "restart") for event in events),
        "fewest": fewest,
        "game": start.game,
        "puzzle": str(start),
        "source": log.found.header.get("source"),
        "log": str(log.path),
    }


def _first_error(trial: Trial, fewest: int, solver: _CachedSolver) -> int | None:
    """Up to the first error, each move leaves one fewer to go, so every search is a short one."""
    for number, move in enumerate(trial.made, 1):
        status = solver.solve(move.position, fewest - move.depth).status
        if status is Status.IMPOSSIBLE:
            return number
        if status is Status.UNKNOWN:
            return None
    return None
