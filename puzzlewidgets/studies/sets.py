"""Build a set of puzzles to order."""

import warnings
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event
from typing import Any

import pandas as pd

from puzzlewidgets.core import Budget, Game, NotFound, Position, Settings, Status, Stopped, game_of
from puzzlewidgets.core.arguments import number, whole
from puzzlewidgets.core.game import has_default_grade, warm_up, without_limit
from puzzlewidgets.core.limits import MEMORY_LIMIT, within_effort
from puzzlewidgets.core.progress import Progress, Reporter
from puzzlewidgets.core.words import shown
from puzzlewidgets.table import rows
from puzzlewidgets.table.frame import empty_table, table_of
from puzzlewidgets.table.interrupts import Stops
from puzzlewidgets.table.reader import positions_in
from puzzlewidgets.table.rows import Row

Band = float | tuple[float, float]

# A generator that gives up has tried hundreds of boards itself. It counts as so many tries, and so
# three failures in a row use up the usual patience. Seeded sets depend on this number.
TRIES_PER_FAILURE = 701
# The default grades can take far longer than a game's own search. All the puzzles of a set share
# one deadline, so past this many positions they are left blank, unless the order is by a grade.
DEFAULT_GRADE_EFFORT = 10_000


def build_set(
    game: Any,
    order: Mapping[Band, int],
    *,
    by: str = "fewest",
    where: Callable[[Row], bool] | None = None,
    single_solution: bool = False,
    exclude: Any = (),
    seed: int = 0,
    patience: int = 2000,
    time_limit: float | None = 300,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = True,
    **parameters: Any,
) -> pd.DataFrame:
    """Generate a set of solved and graded puzzles, with as many of each length as you ask for.

    No puzzle is a shifted, mirrored, turned or recolored copy of another. If the set cannot be
    filled, a warning says what is missing, and you get the rest.

    Parameters
    ----------
    game : module or Game
        `match3`, `kanoodle`, `blockgrid`, or a game of your own.
    order : dict
        How many puzzles you want of each length. {3: 20, 4: 10} asks for 20 that need 3 moves and
        10 that need 4. A key may also be a range with both ends included, as in {(2, 4): 30}.
    by : str
        The column that the keys of `order` refer to: "fewest" (the length), or one of the grades.
        With by="random_win_chance", {(0, 0.01): 20} asks for 20 hard puzzles.
    where : function, optional
        Gets each puzzle's row as a dict, grades included, and returns whether to keep it.
    single_solution : bool
        Whether to keep only puzzles that have exactly one shortest solution.
    exclude : DataFrame or list of positions, optional
        Puzzles not to repeat.
    seed : int
        The same seed gives the same set on any machine.
    patience : int
        After this many failed tries in a row, a key of `order` is given up.
    time_limit, memory_limit : float or None
        Seconds for the whole set, and bytes for each search. None means no limit.
    cancel : threading.Event, optional
        Set it to stop early. Like an interrupt, that returns the puzzles found so far.
    progress : bool or function
        False hides the bar. A function is called in its place with the count of positions expanded.
    **parameters
        The game's parameters and rules. `pieces` has no effect when you ask for lengths.
        For match3, `max_moves` is 5 unless you give it, or the longest length if that is more.

        - match3: blocks, colors, size (or rows and columns), max_moves, stack_probability,
          blocks_gap, draw, vertical, run. See `match3.random_board`.
        - kanoodle: pieces, draw, outline, kit. See `kanoodle.shake`.
        - blockgrid: pieces, size, shapes, hand, goal. See `blockgrid.generate`.

    Returns
    -------
    DataFrame
        A puzzle table, with a column for each grade.

    See Also
    --------
    split_forms, save, SetBrowser, Experiment

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.build_set(match3, {2: 3, 4: 1}, blocks=12, where=lambda row: row["height"] >= 3)
    >>> table["fewest"].tolist()
    [2, 2, 2, 4]
    """
    game = game_of(game)
    slots = _slots(game, order, by)
    if single_solution and not game.solution_count:
        raise ValueError(f"{game.name} does not count solutions, so leave single_solution off.")
    if where is not None and not callable(where):
        raise TypeError('where must be a function, such as lambda row: row["fewest"] > 2.')
    given = game.parameters.gather(parameters)
    settings = rows.parameters_for(game, given | _move_limit(game, given, slots, by))
    stream = rows.digest(whole("seed", seed))
    patience = whole("patience", patience, 1)
    used = {game.canonical(p) for p in positions_in(exclude) if p.game == game.name}
    warm_up(game, progress=progress, cancel=cancel)
    budget = Budget(time_limit=time_limit, memory_limit=memory_limit, cancel=cancel)
    maker = _Maker(game, settings, slots, by, where, single_solution, budget, used)
    reporter = Reporter(progress, sum(slot.wanted for slot in slots), "puzzles", at_once=True)
    budget.progress = reporter.for_searches
    with Stops() as stops:
        try:
            with stops.work(), reporter:
                while active := [s for s in slots if s.short and s.misses < patience]:
                    for slot in active:
                        kept = maker.attempt(slot, stream)
                        reporter.advance(1 if kept else 0)
        except Stopped as stop:
            maker.remark = str(stop)
        found = [row for slot in slots for row in slot.found]
        table = table_of(found) if found else empty_table(game, maker.column_names())
    if ignored := sorted(maker.overridden & given.keys()):
        warnings.warn(
            f"{', '.join(ignored)} had no effect: the lengths in the order decide how these "
            "puzzles are made. Leave it out, or order by a grade with by=.",
            stacklevel=2,
        )
    short = [f"{slot.label}: {len(slot.found)} of {slot.wanted}" for slot in slots if slot.short]
    if short:
        sentences = [f"The set is short after {maker.tries:,} tries. {by} {'; '.join(short)}."]
        if stops.stopped:
            sentences.append("Interrupted.")
        elif maker.remark:
            sentences.append(maker.remark)
        sentences.append("Ask for fewer, widen the bands or change the parameters.")
        warnings.warn(" ".join(sentences), stacklevel=2)
    return table


@dataclass
class _Slot:
    """One line of the order."""

    low: float
    high: float
    wanted: int
    found: list[Row] = field(default_factory=list)
    misses: int = 0  # tries since the last find

    @property
    def short(self) -> bool:
        return len(self.found) < self.wanted

    @property
    def label(self) -> str:
        return f"{self.low:g}" if self.low == self.high else f"{self.low:g} to {self.high:g}"


def _slots(game: Game, order: Mapping[Band, int], by: str) -> list[_Slot]:
    known = list(dict.fromkeys(["fewest", *game.measures]))
    if not isinstance(by, str) or by not in known:
        raise ValueError(f"by must be one of {', '.join(known)}, but by={shown(by)}.")
    if not isinstance(order, Mapping) or not order:
        raise ValueError(
            "The second argument, order, must map lengths to counts, as in {3: 20} for twenty "
            f"puzzles of 3 moves, but it is {shown(order)}."
        )
    slots = []
    for band, count in order.items():
        ends = band if isinstance(band, tuple) and len(band) == 2 else (band, band)
        low: float
        high: float
        if by == "fewest":
            low, high = (whole(by, end, 1) for end in ends)
        else:
            low, high = (number(by, end) for end in ends)
        if low > high:
            raise ValueError(f"The band {band} runs backwards. Write it as (low, high).")
        slots.append(_Slot(low, high, whole("each count in order", count)))
    return slots


def _move_limit(game: Game, given: Settings, slots: list[_Slot], by: str) -> Settings:
    """A limit that allows the longest puzzle in the order, where the game's own would not."""
    longest = int(max(slot.high for slot in slots)) if by == "fewest" else 0
    if "max_moves" not in given:
        return {"max_moves": max(game.max_moves, longest)} if game.max_moves else {}
    if given["max_moves"] is not None and whole("max_moves", given["max_moves"]) < longest:
        raise ValueError(f"Puzzles of {longest} moves need max_moves={longest} or more.")
    return {}


@dataclass
class _Maker:
    game: Game
    parameters: Settings
    slots: list[_Slot]
    by: str
    where: Callable[[Row], bool] | None
    single_solution: bool
    budget: Budget
    used: set[Hashable]
    tries: int = 0
    remark: str = ""  # why a puzzle was last lost, where that is more than bad luck
    overridden: set[str] = field(default_factory=set)  # parameters that the game did not follow
    made_with: Settings = field(default_factory=dict)  # the parameters of the latest puzzle

    def attempt(self, aim: _Slot, stream: int) -> bool:
        """Make one puzzle for `aim`, and file it in the first slot that it fits, if any."""
        self.budget.spend()
        self.tries += 1
        seed = rows.nth_seed(stream, self.tries)
        fewest = None
        if self.by == "fewest":  # the seed picks a length in the band
            fewest = int(aim.low + seed % (aim.high - aim.low + 1))
        try:
            position, made_with = self.game.candidate(
                self.parameters, seed=seed, fewest=fewest, **self.budget.left
            )
        except NotFound as failure:
            self.budget.spend()
            aim.misses += TRIES_PER_FAILURE
            self.remark = str(failure)
            return False
        aim.misses += 1
        self.made_with = made_with
        self._note_overrides(made_with)
        key = self.game.canonical(position)
        if key in self.used:
            return False
        row = self._graded(position, made_with | {"seed": seed})
        if row is None or not self._wanted(row):
            return False
        slot = self._slot_for(row[self.by])
        if slot is None:
            return False
        if slot.low != slot.high:
            row["band"] = slot.label
        slot.found.append(row)
        slot.misses = 0
        self.used.add(key)
        return True

    def _slot_for(self, value: float) -> _Slot | None:
        fitting = (slot for slot in self.slots if slot.short and slot.low <= value <= slot.high)
        return next(fitting, None)

    def column_names(self) -> list[str]:
        """What a row would hold, after the columns that every table has."""
        parameters = self.made_with or self.parameters
        names = [*parameters, "seed", "solution", "expanded", *self.game.measures]
        if any(slot.low != slot.high for slot in self.slots):
            names.append("band")
        return names

    def _note_overrides(self, made_with: Settings) -> None:
        names = {name for name, value in self.parameters.items() if made_with.get(name) != value}
        if names and not self.overridden:
            with suppress(NotFound):  # nothing else has looked at their values, which may be bad
                self.game.sample(seed=0, **without_limit(self.parameters))
        self.overridden |= names

    def _graded(self, position: Position, details: Settings) -> Row | None:
        result = self.game.solve(position, max_moves=details.get("max_moves"), **self.budget.left)
        if result.status is Status.UNKNOWN:
            self.remark = result.reason
        if result.status is not Status.SOLVED or not result.moves:
            return None
        limits = self.budget.left
        if self.by == "fewest":
            if not self.where and not self._slot_for(len(result.moves)):
                return None  # before the work of grading it
            if has_default_grade(self.game):
                limits = within_effort(limits, DEFAULT_GRADE_EFFORT)
        grades = rows.grades_for(self.game, result, limits)
        if grades and all(value is None for value in grades.values()):
            self.budget.spend()  # at the deadline, leave it out
        return rows.row_for(result, details) | grades

    def _wanted(self, row: Row) -> bool:
        if row[self.by] is None:
            return False
        if self.single_solution and row[str(self.game.solution_count)] != 1:
            return False
        try:
            kept = self.where is None or bool(self.where(dict(row)))
        except KeyError as error:
            raise ValueError(
                f"where asked for {error}, but a row has: {', '.join(row)}."
            ) from error
        except TypeError:
            if None not in (row[name] for name in self.game.measures):
                raise
            self.remark = "A limit stopped the grading that where needs."
            return False
        if not kept:
            self.remark = "where turned puzzles down."
        return kept
