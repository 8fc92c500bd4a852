"""A sweep's finished rows on disk: a journal whose header says which sweep.

A line is [combination, {sample: row}], and then its limits if they are not the header's.
"""

import json
import math
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from puzzlewidgets.core import Status
from puzzlewidgets.studies.sweeps.grid import Combination
from puzzlewidgets.studies.sweeps.study import Batch, Done, Study
from puzzlewidgets.table.journal import Format, Journal, damaged
from puzzlewidgets.table.rows import Row

FORMAT = Format("puzzlewidgets checkpoint", 2, "a sweep checkpoint")
LIMITS = ("time_limit", "memory_limit")


class Checkpoint:
    """Locked from here until `close`."""

    def __init__(
        self, path: str | Path, study: Study, grid: Sequence[Combination], samples: int
    ) -> None:
        self.path = path
        self.study = study
        self.grid = grid
        self.samples = samples
        self.measures = []
        if study.grade:
            self.measures = [name for name in study.game.measures if name != "fewest"]
        self.limits: dict[str, Any] = {name: study.limits.get(name) for name in LIMITS}
        which = {"game": study.game.name, "seed": study.seed, "grade": study.grade}
        which["parameters"] = [combination.essential for combination in grid]
        self.which = json.loads(json.dumps(which, default=repr))
        self.journal = Journal(path, FORMAT, self.which | self.limits)
        self.open = True

    def resume(self) -> Done:
        """The rows already done. Another sweep's file is refused and left alone."""
        header = self.journal.header
        if differing := _differences(header, self.which):
            raise ValueError(
                f"{self.path} is the checkpoint of another sweep: it differs in "
                f"{' and '.join(differing)}. Repeat that sweep's call, or choose another file name."
            )
        done: Done = {combination.number: {} for combination in self.grid}
        strays = 0
        for line, entry in self.journal.entries.items():
            if isinstance(entry, dict) and "format" in entry:
                continue  # version 1 had no lock, so two runs could each write a header
            try:
                number, rows, *own_limits = entry
                limits = own_limits[0] if own_limits else header
                for key, row in rows.items():
                    if row is None or int(key) >= self.samples:
                        continue
                    sample = int(key)
                    point = self.grid[number] if number in done else None
                    # An id follows from the game, seed, parameters and sample.
                    if not point or row["id"] != self.study.identity(point, sample):
                        strays += 1
                    elif self._final(row, limits):
                        done[number][sample] = self._restored(row, point)
            except (AttributeError, LookupError, TypeError, ValueError):
                raise damaged(self.path, line) from None
        self.journal.entries.clear()
        if strays:
            note = f"{self.path} also holds rows of another sweep ({strays:,}). They are left out."
            warnings.warn(note, stacklevel=3)
        return done

    def add(self, batch: Batch) -> None:
        if not self.open:
            return
        same_limits = self.limits.items() <= self.journal.header.items()
        try:
            for number, rows in batch.rows.items():
                self.journal.append([number, rows] if same_limits else [number, rows, self.limits])
        except OSError as error:
            self.close()
            warnings.warn(f"The sweep goes on without its checkpoint. {error}", stacklevel=3)

    def close(self) -> None:
        self.open = False
        self.journal.close()

    def _final(self, row: Row, limits: dict[str, Any]) -> bool:
        """Whether to keep a row. One that a limit stopped gets another try under higher limits."""
        if any(name not in row for name in self.measures):
            return False
        blank = self.measures and all(row[name] is None for name in self.measures)
        stopped = row["status"] == Status.UNKNOWN or blank
        return not stopped or all(_bound(self.limits[n]) <= _bound(limits[n]) for n in LIMITS)

    def _restored(self, row: Row, point: Combination) -> Row:
        """With this call's columns: JSON has no tuples, and `rows=8` is also `size=(8, 8)`."""
        first = {name: row[name] for name in ("id", "game", "puzzle", "status", "fewest")}
        rest = ("sample", "seed", "solution", "expanded", *self.measures)
        return first | point.columns | {name: row[name] for name in rest}


def _differences(stored: dict[str, Any], wanted: dict[str, Any]) -> list[str]:
    """What tells two sweeps apart, with the stored sweep's values, so that it can be repeated."""
    theirs, ours = _values(stored), _values(wanted)
    named = [
        f"{name} (it has {', '.join(theirs.get(name, ['the default']))})"
        for name in theirs | ours
        if theirs.get(name) != ours.get(name)
    ]
    if not named and stored.get("parameters") != wanted["parameters"]:
        return ["the order of its parameters"]
    return named


def _values(header: dict[str, Any]) -> dict[str, list[str]]:
    """The distinct values that a header gives each name. It may be a damaged one."""
    points = []
    if isinstance(header.get("parameters"), list):
        points = [point for point in header["parameters"] if isinstance(point, dict)]
    values = {name: [repr(header.get(name))] for name in ("game", "seed", "grade")}
    for name in dict.fromkeys(name for point in points for name in point):
        each = (repr(point[name]) if name in point else "the default" for point in points)
        values[name] = list(dict.fromkeys(each))
    return values


def _bound(limit: float | None) -> float:
    return math.inf if limit is None else limit
