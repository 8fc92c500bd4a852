"""Solve puzzles one by one, as `tabulate`, `verify` and `retest` do."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import pandas as pd

from puzzlewidgets.core import Budget, Game, Limits, Position, Result, Settings, game_of
from puzzlewidgets.core.compiling import wait_for_compiler
from puzzlewidgets.core.game import has_own_warm_up
from puzzlewidgets.core.progress import Reporter
from puzzlewidgets.kernels.delays import off_the_clock
from puzzlewidgets.table.interrupts import Stops
from puzzlewidgets.table.rows import Row, grades_for, split_options

T = TypeVar("T")
R = TypeVar("R")
FEW = 20  # so many puzzles are solved sooner in plain Python than a kernel is compiled


class RowSolver:
    """Solves and grades for one row. All of that row's searches share one deadline."""

    def __init__(self, rules: Settings, limits: Limits) -> None:
        self.rules = rules
        self._budget = Budget(**limits)

    def solve(self, position: Position, max_moves: int | None) -> Result:
        game = game_of(position)
        if has_own_warm_up(game):
            with off_the_clock():
                game.warm_up()
        result = game.solve(position, max_moves=max_moves, **self._budget.left)
        return self._budget.restated(result)

    def grades(self, result: Result) -> Row:
        return grades_for(game_of(result.start), result, self._budget.left)


class RowLoop:
    """One call's loop. Its `options` are rules of these games, and limits for each row."""

    def __init__(self, games: Iterable[Game], options: Mapping[str, Any]) -> None:
        games = list(games)
        self.rules, self._limits = split_options(games, options)
        self._kernels = tuple(module for game in games for module in game.kernels)

    def map(self, work: Callable[[T, RowSolver], R], puzzles: Sequence[T]) -> Iterator[R]:
        """What `work` gives for each puzzle, with progress. An interrupt is raised as usual."""
        progress = self._limits.get("progress", True)
        if len(puzzles) > FEW:
            wait_for_compiler(self._kernels, progress=progress, cancel=self._limits.get("cancel"))
        with Reporter(progress, len(puzzles), "puzzles") as reporter:
            limits = self._limits | Limits(progress=reporter.for_searches)
            for puzzle in puzzles:
                yield work(puzzle, RowSolver(self.rules, limits))
                reporter.advance()

    def table(
        self,
        work: Callable[[T, RowSolver], Row],
        puzzles: Sequence[T],
        build: Callable[[list[Row]], pd.DataFrame],
    ) -> pd.DataFrame:
        """A table with a row for each puzzle. An interrupt warns, and keeps the finished rows."""
        rows = []
        with Stops() as stops:
            with stops.work():
                for row in self.map(work, puzzles):
                    rows.append(row)
            if stops.stopped:
                note = f"Interrupted: the table has {len(rows):,} of {len(puzzles):,} puzzles."
                warnings.warn(note, stacklevel=3)
            return build(rows)
