"""How a sweep makes its rows: tasks go to a worker, and batches of rows come back."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from time import perf_counter
from typing import NamedTuple

from puzzlewidgets.core import Budget, Game, Limits, NotFound, Position, Result, Stats, Status
from puzzlewidgets.core.game import warm_up, without_limit
from puzzlewidgets.studies.sweeps.grid import Combination
from puzzlewidgets.table import rows
from puzzlewidgets.table.rows import Row

Done = dict[int, dict[int, Row | None]]  # by combination, then sample; None if no board was made
MOST_ROWS = 10_000_000  # a sweep holds them all in memory
# Boards go through each stage together, which keeps its code in the processor's cache. Many more
# at once would outlive the garbage collector's quick pass.
AT_ONCE = 128


class Task(NamedTuple):
    number: int
    combinations: Sequence[Combination]  # alike but for their move limits, which rise
    samples: Sequence[int]


class _Board(NamedTuple):
    sample: int
    seed: int
    position: Position | None  # None if no board could be made


_Answer = tuple[Result, Row]  # with its grades


class Batch(NamedTuple):
    task: int
    rows: Done
    seconds: float

    @property
    def size(self) -> int:
        return sum(map(len, self.rows.values()))

    @property
    def expanded(self) -> int:
        """The sum of its rows' `expanded`."""
        return sum(row["expanded"] for made in self.rows.values() for row in made.values() if row)


@dataclass(frozen=True)
class Study:
    """All that a row depends on, besides its combination and sample number."""

    game: Game
    seed: int
    grade: bool
    limits: Limits

    @property
    def cancelled(self) -> bool:
        cancel = self.limits.get("cancel")
        return cancel is not None and cancel.is_set()

    def identity(self, combination: Combination, sample: int) -> str:
        return rows.puzzle_id(self.game.name, combination.stream, combination.limit, sample)

    def column_names(self, parameters: Iterable[str]) -> list[str]:
        """What a row holds, after the columns that every table has."""
        grades = self.game.measures if self.grade else ()
        return [*parameters, "sample", "seed", "solution", "expanded", *grades]

    def run(self, task: int, combinations: Sequence[Combination], samples: Sequence[int]) -> Batch:
        warm_up(self.game, cancel=self.limits.get("cancel"))
        started = perf_counter()
        done: Done = {combination.number: {} for combination in combinations}
        for first in range(0, len(samples), AT_ONCE):
            self._add_rows(done, combinations, samples[first : first + AT_ONCE])
        return Batch(task, done, perf_counter() - started)

    def _add_rows(
        self, done: Done, combinations: Sequence[Combination], samples: Sequence[int]
    ) -> None:
        """Make all these boards, then solve them all, then write all their rows."""
        boards = self._boards(combinations[0], samples)
        limits = [combination.limit for combination in combinations]
        solved = []
        for board in boards:
            answers = [] if board.position is None else self._answers(board.position, limits)
            if self.cancelled:  # this board was cut short, which is not the same as unknown
                break
            solved.append((board, answers))
        for board, answers in solved:
            made = self._rows(combinations, board, answers) if answers else {}
            for combination in combinations:
                done[combination.number][board.sample] = made.get(combination.number)

    def _boards(self, combination: Combination, samples: Iterable[int]) -> list[_Board]:
        parameters = without_limit(combination.essential)
        boards = []
        for sample in samples:
            if self.cancelled:
                break
            seed = rows.nth_seed(combination.stream, sample)
            try:
                position = self.game.sample(seed=seed, **parameters)
            except NotFound:
                position = None
            boards.append(_Board(sample, seed, position))
        return boards

    def _rows(
        self, combinations: Sequence[Combination], board: _Board, answers: Sequence[_Answer]
    ) -> dict[int, Row]:
        text = str(board.position)
        made = {}
        for point, (result, grades) in zip(combinations, answers, strict=True):
            details = point.columns | {"sample": board.sample, "seed": board.seed}
            row = rows.row_for(result, details, self.identity(point, board.sample), text)
            row.update(grades)
            made[point.number] = row
        return made

    def _answers(self, position: Position, limits: Sequence[int | None]) -> list[_Answer]:
        """The result under each move limit, with its grades if they are wanted."""
        answers = []
        for result, left in self._results(position, limits):
            grades = rows.grades_for(self.game, result, left) if self.grade else {}
            answers.append((result, grades))
        return answers

    def _results(
        self, position: Position, limits: Sequence[int | None]
    ) -> list[tuple[Result, Limits]]:
        """The result under each move limit, and the time left to grade it. One search gives all."""
        last, left = self._solve(position, limits[-1])
        if last.status is not Status.UNKNOWN:
            lower = [(_within(last, limit), left) for limit in limits[:-1]]
            return [*lower, (last, left)]
        # The low limits may be quick to decide all the same, as they would be in their own sweep.
        results = []
        for limit in limits[:-1]:
            result, its_left = self._solve(position, limit)
            results.append((result, its_left))
            if result.status is Status.UNKNOWN:
                break
        undecided = len(limits) - len(results)
        return results + [(last, left)] * undecided

    def _solve(self, position: Position, limit: int | None) -> tuple[Result, Limits]:
        budget = Budget(**self.limits) if self.grade else None
        result = self.game.solve(position, max_moves=limit, **self.limits)
        return result, budget.left if budget else self.limits


def _within(result: Result, limit: int | None) -> Result:
    """The result under a lower move limit, with the work that a search to that limit takes."""
    lower = result.within(limit)
    passes = result.stats.passes
    if limit is None or not passes or lower.moves:
        return lower
    work = max((expanded for reach, expanded in passes if reach <= limit), default=0)
    return replace(lower, stats=Stats(work))


def tasks_for(grid: Sequence[Combination], samples: range, done: Done) -> list[Task]:
    """What is left to do, with the move limits that share a board in one task."""
    sharing = defaultdict(list)
    for point in sorted(grid, key=lambda point: inf if point.limit is None else point.limit):
        sharing[point.stream].append(point.number)
    left: dict[tuple[int, ...], Sequence[int]] = {}
    for numbers in sorted(sharing.values(), key=min):
        left |= _samples_left(numbers, samples, done)
    tasks: list[Task] = []
    for lacking, its_samples in left.items():
        tasks.append(Task(len(tasks), [grid[number] for number in lacking], its_samples))
    return tasks


def _samples_left(
    numbers: list[int], samples: range, done: Done
) -> Mapping[tuple[int, ...], Sequence[int]]:
    """The samples that these combinations lack, grouped by which of them lack each."""
    if not any(done[number] for number in numbers):
        return {tuple(numbers): samples}  # a range, which takes no memory however long it is
    left = defaultdict(list)
    for sample in samples:
        if missing := tuple(number for number in numbers if sample not in done[number]):
            left[missing].append(sample)
    return left


def rows_in(done: Done) -> list[Row]:
    """The rows in a table's order, whatever order they were made in."""
    return [row for made in done.values() for _, row in sorted(made.items()) if row]
