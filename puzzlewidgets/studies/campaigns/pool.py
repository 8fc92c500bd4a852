"""The puzzles that a campaign is chosen from: kept ones that still fit, and new ones.

Effort is counted, not timed, so that a seed gives the same pool on any machine.
"""

from collections import Counter
from collections.abc import Hashable, Iterable

from puzzlewidgets.core import (
    Budget,
    Game,
    InvalidPuzzle,
    Limits,
    NotFound,
    Position,
    Result,
    Settings,
    Status,
    Stopped,
)
from puzzlewidgets.core.limits import within_effort
from puzzlewidgets.core.progress import Reporter
from puzzlewidgets.studies.campaigns.candidate import Candidate
from puzzlewidgets.studies.campaigns.hardness import CHANCE
from puzzlewidgets.studies.campaigns.plan import Plan, parameters_of
from puzzlewidgets.studies.campaigns.source import Source
from puzzlewidgets.table import rows
from puzzlewidgets.table.levels import level_columns
from puzzlewidgets.table.reader import PuzzleRow
from puzzlewidgets.table.rows import Row

SCOUTS = 300  # puzzles to solve, to learn which lengths a game has
COMMON = 3  # a length that so many of them have is one to build on
TRIES_PER_FAILURE = 10  # a search or a generator that gives up has done the work of many tries


class Pool:
    def __init__(
        self,
        plan: Plan,
        source: Source,
        budget: Budget,
        *,
        patience: int,
        effort: int,
        excluded: Iterable[Position],
    ) -> None:
        self.plan = plan
        self.game = plan.game
        self.source = source
        self.lengths = plan.lengths or range(0)
        self.candidates: list[Candidate] = []
        self.found: Counter[int] = Counter()  # new candidates, by length
        self.failures: dict[int | None, NotFound | Stopped] = {}  # the last, for each length
        self.unfit: dict[PuzzleRow, str] = {}  # levels to keep that do not fit, and why
        self.unchecked: dict[PuzzleRow, str] = {}  # those whose search was stopped, and why
        self._budget = budget
        self._patience = patience
        self._effort = effort
        self._seen: set[Hashable] = set(map(self.game.canonical, excluded))
        self._misses: Counter[int] = Counter()  # tries since the last find, by length

    @property
    def _longest(self) -> int:
        return max(self.lengths, default=0)

    # Kept levels

    def keep(self, row: PuzzleRow) -> None:
        """Solve and grade an earlier level under the present rules, and add it if it fits."""
        self._budget.spend()
        parameters = parameters_of(row)
        rules = {}
        for name, values in self.plan.given.items():
            if name in self.game.parameters.rules and parameters[name] not in values:
                rules[name] = values[0]
        parameters |= rules
        try:
            start = rows.under(rules, row.start)
        except InvalidPuzzle:
            self.unfit[row] = "illegal under these rules"
            return
        key = self.game.canonical(start)
        if key in self._seen:
            self.unfit[row] = "excluded, or a copy of another level"
            return
        if not self._agrees_with_the_call(parameters):
            self.unfit[row] = "made with other parameters"
            return
        self._seen.add(key)
        named = row.cells | self.plan.given | self.game.parameters.essential(parameters)
        details = {name: value for name, value in parameters.items() if name in named}
        try:
            result = self._solve(start, self._longest, self._budget.left)
            if result.fewest not in self.lengths:
                is_won = result.status is Status.SOLVED
                self.unfit[row] = "too short" if is_won else "too long, or impossible"
                return
            cells = self._graded_row(result, details, self._budget.left)
        except Stopped as stop:
            self._budget.spend()  # the deadline ends all the work, but the memory limit does not
            self.unchecked[row] = str(stop)
            return
        outdated = "max_moves", *level_columns(row).values()
        earlier = {name: cell for name, cell in row.cells.items() if name not in outdated}
        cells = earlier | cells | {"former_id": row.id}
        self.candidates.append(Candidate(self.game, result, cells, key, earlier=row))

    def _agrees_with_the_call(self, parameters: Settings) -> bool:
        known = parameters | self.game.parameters.spread(parameters)  # a size is also its rows
        given = self.plan.given
        return all(known[name] in given[name] for name in given if name in known)

    # New puzzles

    def scout(self) -> None:
        """Find out which lengths the game's puzzles have."""
        limit = self.plan.shared_limit.get("max_moves", self.game.max_moves)
        counts: Counter[int] = Counter()
        for _ in range(SCOUTS):
            try:
                made = self.source.puzzle(None, self._limits())
                if made is None:
                    continue
                start, _ = made
                result = self._solve(start, limit, self._limits())
            except (NotFound, Stopped) as failure:
                self._note(None, failure)
                continue
            if result.moves:
                counts[len(result.moves)] += 1
        self.source.check_parameters()
        common = [length for length in counts if counts[length] >= COMMON] or list(counts)
        if common:
            self.lengths = range(min(common), max(common) + 1)

    def fill(self, needed: int, wanted: int, reporter: Reporter) -> None:
        """Have `wanted` puzzles of each length. For a length that is rare, `needed` will do."""
        rounds = 0
        while short := self._lengths_under(wanted if rounds < 2 * wanted else needed):
            rounds += 1
            for length in short:
                self._misses[length] += 1
                try:
                    added = self._try(length, wanted)
                except (NotFound, Stopped) as failure:
                    self._note(length, failure)
                    self._misses[length] += TRIES_PER_FAILURE
                    added = False
                reporter.advance(1 if added else 0)
        self.source.check_parameters()

    def _lengths_under(self, count: int) -> list[int]:
        hopeful = [length for length in self.lengths if self._misses[length] < self._patience]
        return [length for length in hopeful if self.found[length] < count]

    def _try(self, aim: int, wanted: int) -> bool:
        """Make one puzzle. A game may miss the length that it aims for, and hit another."""
        made = self.source.puzzle(aim, self._limits())
        if made is None:
            return False
        start, details = made
        key = self.game.canonical(start)
        if key in self._seen:
            return False
        result = self._solve(start, self._longest, self._limits())
        length = len(result.moves)
        if length not in self.lengths:
            self._seen.add(key)
            return False
        if self.found[length] >= wanted:
            return False
        self._seen.add(key)
        cells = self._graded_row(result, details, self._limits())
        self.source.rate_last(worked=True)
        self.candidates.append(Candidate(self.game, result, cells, key))
        self.found[length] += 1
        self._misses[length] = 0
        return True

    def _limits(self) -> Limits:
        self._budget.spend()
        return within_effort(self._budget.left, self._effort)

    def _note(self, length: int | None, failure: NotFound | Stopped) -> None:
        self._budget.spend()  # at the deadline, the puzzle is not to blame
        self.failures[length] = failure
        self.source.rate_last(worked=False)

    # Proving and grading

    def _solve(self, start: Position, limit: int | None, limits: Limits) -> Result:
        result = self.game.solve(start, max_moves=limit, **limits)
        if result.status is Status.UNKNOWN:
            raise Stopped(result.reason)
        return result

    def _graded_row(self, result: Result, details: Settings, limits: Limits) -> Row:
        limit = self.plan.limit_for(len(result.moves))
        max_moves = limit.get("max_moves")
        grades = dict(self.game.grade(result.start, max_moves=max_moves, **limits))
        if CHANCE not in self.game.measures:
            grades = Game.grade(self.game, result.start, max_moves=max_moves, **limits) | grades
        grades.pop("fewest", None)
        if grades.get(self.plan.by) is None:
            raise Stopped(f"The game gave a puzzle no {self.plan.by}.")
        return rows.row_for(result, details | limit) | grades
