"""What a sweep is to do, and the unit of work that goes to a worker."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import inf, prod
from time import perf_counter
from typing import Any, NamedTuple

from puzzlewidgets.core import (
    Budget,
    Game,
    Limits,
    NotFound,
    Position,
    Result,
    Settings,
    Stats,
    Status,
)
from puzzlewidgets.core.game import without_limit
from puzzlewidgets.core.words import plural
from puzzlewidgets.table import rows
from puzzlewidgets.table.rows import Row

Done = dict[int, dict[int, Row | None]]  # by combination, then sample; None if no board was made
MOST_COMBINATIONS = 100_000
MOST_ROWS = 10_000_000  # a sweep holds them all in memory
LISTED = 6  # combinations that a warning spells out for one cause


class Combination(NamedTuple):
    """One point of a sweep's grid."""

    number: int
    place: tuple[int, ...]  # which value it has on each axis
    columns: Settings  # its parameters, and any controls that gave them, such as `rows`
    essential: Settings  # those that its boards and ids depend on
    stream: int  # of seeds. Every move limit meets the same boards, so more never looks worse.

    @property
    def limit(self) -> int | None:
        return self.columns.get("max_moves")


class Task(NamedTuple):
    number: int
    combinations: Sequence[Combination]  # alike but for their move limits, which rise
    samples: Sequence[int]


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
        return bool((cancel := self.limits.get("cancel")) and cancel.is_set())

    def grid(
        self, axes: Mapping[str, list[Any]], fixed: Settings
    ) -> tuple[list[Combination], dict[tuple[int, ...], ValueError]]:
        """The combinations that can exist, and why each other cannot, by its place on the axes."""
        game = self.game
        possible: dict[int, Combination] = {}
        faults: dict[int, ValueError | None] = {}
        skipped = {}
        for place in product(*(range(len(values)) for values in axes.values())):
            given = fixed | {name: axes[name][i] for name, i in zip(axes, place, strict=True)}
            parameters = rows.parameters_for(game, given)
            essential = game.parameters.essential(parameters)
            stream = rows.digest(game.name, self.seed, without_limit(essential))
            if stream not in faults:
                faults[stream] = fault_in(game, parameters)
            if fault := faults[stream]:
                skipped[place] = fault
                continue
            controls = {k: rows.plain(v) for k, v in given.items() if k not in parameters}
            point = Combination(len(possible), place, parameters | controls, essential, stream)
            possible.setdefault(rows.digest(essential), point)
        if not possible:
            raise next(iter(skipped.values()))
        return list(possible.values()), skipped

    def identity(self, combination: Combination, sample: int) -> str:
        return rows.puzzle_id(self.game.name, combination.stream, combination.limit, sample)

    def column_names(self, parameters: Iterable[str]) -> list[str]:
        """What a row holds, after the columns that every table has."""
        grades = self.game.measures if self.grade else ()
        return [*parameters, "sample", "seed", "solution", "expanded", *grades]

    def run(self, task: int, combinations: Sequence[Combination], samples: Iterable[int]) -> Batch:
        self.game.warm_up()
        started = perf_counter()
        done: Done = {combination.number: {} for combination in combinations}
        for sample in samples:
            made = self._rows(combinations, sample)
            if self.cancelled:  # this board was cut short, which is not the same as unknown
                break
            for combination in combinations:
                done[combination.number][sample] = made.get(combination.number)
        return Batch(task, done, perf_counter() - started)

    def _rows(self, combinations: Sequence[Combination], sample: int) -> dict[int, Row]:
        seed = rows.nth_seed(combinations[0].stream, sample)
        try:
            position = self.game.sample(seed=seed, **without_limit(combinations[0].essential))
        except NotFound:
            return {}
        text, made = str(position), {}
        answers = self._answers(position, [combination.limit for combination in combinations])
        for point, (result, left) in zip(combinations, answers, strict=True):
            details = point.columns | {"sample": sample, "seed": seed}
            made[point.number] = rows.row_for(result, details, self.identity(point, sample), text)
            if self.grade:
                made[point.number] |= rows.grades_for(self.game, result, left)
        return made

    def _answers(
        self, position: Position, limits: Sequence[int | None]
    ) -> list[tuple[Result, Limits]]:
        """The result under each move limit, and the time left to grade it. One search gives all."""
        last, left = self._solve(position, limits[-1])
        if last.status is not Status.UNKNOWN:
            return [*((_within(last, limit), left) for limit in limits[:-1]), (last, left)]
        # The low limits may be quick to decide all the same, as they would be in their own sweep.
        answers = []
        for limit in limits[:-1]:
            answers.append(self._solve(position, limit))
            if answers[-1][0].status is Status.UNKNOWN:
                break
        return answers + [(last, left)] * (len(limits) - len(answers))

    def _solve(self, position: Position, limit: int | None) -> tuple[Result, Limits]:
        budget = Budget(**self.limits) if self.grade else None
        result = self.game.solve(position, max_moves=limit, **self.limits)
        return result, budget.left if budget else self.limits


def _within(result: Result, limit: int | None) -> Result:
    """The result under a lower move limit, with the work that a search to that limit takes."""
    if limit is None or not (passes := result.stats.passes):
        return result.within(limit)
    work = max((expanded for reach, expanded in passes if reach <= limit), default=0)
    lower = result.within(limit)
    return lower if lower.moves else replace(lower, stats=Stats(work))


def tasks_for(grid: Sequence[Combination], samples: range, done: Done) -> list[Task]:
    """What is left to do, with the move limits that share a board in one task."""
    sharing = defaultdict(list)
    for point in sorted(grid, key=lambda point: inf if point.limit is None else point.limit):
        sharing[point.stream].append(point.number)
    left: dict[tuple[int, ...], Sequence[int]] = {}
    for numbers in sorted(sharing.values(), key=min):
        left |= _samples_left(numbers, samples, done)
    return [Task(i, [grid[n] for n in ns], some) for i, (ns, some) in enumerate(left.items())]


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


def check_rows(samples: int, combinations: int) -> None:
    if (total := samples * combinations) > MOST_ROWS:
        raise ValueError(
            f"samples={samples:,} for {plural(combinations, 'combination')} makes {total:,} rows, "
            f"past the limit of {MOST_ROWS:,}. Use samples={MOST_ROWS // combinations} or fewer."
        )


def rows_in(done: Done) -> list[Row]:
    """The rows in a table's order, whatever order they were made in."""
    return [row for made in done.values() for _, row in sorted(made.items()) if row]


def axes_of(vary: Mapping[str, Iterable[Any]], fixed: Settings) -> dict[str, list[Any]]:
    if not isinstance(vary, Mapping):
        raise TypeError(f'vary must be a dict, such as {{"blocks": [6, 9]}}, but vary={vary!r}.')
    axes = {}
    for name, values in vary.items():
        if name in fixed:
            raise ValueError(f"{name} is both varied and fixed. Give it in one place.")
        listed = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
        axes[name] = _distinct(name, values) if listed else []
        if not axes[name]:
            raise ValueError(f"vary[{name!r}] must list one or more values, but is {values!r}.")
    if (combinations := prod(map(len, axes.values()))) > MOST_COMBINATIONS:
        raise ValueError(
            f"{' and '.join(axes)} make {combinations:,} combinations, past the limit of "
            f"{MOST_COMBINATIONS:,}. List fewer values."
        )
    return axes


def _distinct(name: str, values: Iterable[Any]) -> list[Any]:
    distinct = {}
    for value in map(rows.plain, values):
        distinct[repr(value)] = value
        if len(distinct) > MOST_COMBINATIONS:  # the rest may not fit in memory
            raise ValueError(f"{name} has over {MOST_COMBINATIONS:,} values. List fewer.")
    return list(distinct.values())


def fault_in(game: Game, parameters: Settings) -> ValueError | None:
    """Why no board can have these parameters. None if one can."""
    try:
        game.sample(seed=0, **without_limit(parameters))
    except NotFound:
        pass  # bad luck with this seed says nothing about the others
    except ValueError as error:
        return error.with_traceback(None)  # a grid may keep thousands of them
    return None


def causes(
    axes: Mapping[str, list[Any]], skipped: Mapping[tuple[int, ...], ValueError]
) -> Iterator[str]:
    """A line for each cause of skipped combinations, naming only the axes that bear on it."""
    alike = defaultdict(list)
    for place, fault in skipped.items():
        alike[re.sub(r"\d+", "", str(fault))].append(place)
    for places in alike.values():
        bearing = [
            (i, name)
            for i, name in enumerate(axes)
            if len({p[:i] + p[i + 1 :] for p in places}) * len(axes[name]) > len(places)
        ]
        points = listing({name: axes[name][p[i]] for i, name in bearing} for p in places)
        yield f"{points}: {skipped[places[0]]}"


def listing(points: Iterable[Settings]) -> str:
    """Combinations as a warning names them: each once, and no more than a few."""
    described = (", ".join(f"{k}={value!r}" for k, value in point.items()) for point in points)
    texts = list(dict.fromkeys(described))
    more = f"; and {len(texts) - LISTED:,} more" if len(texts) > LISTED else ""
    return "; ".join(texts[:LISTED]) + more
