"""Any solution, their number, all of them, or proof that there is none."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Unpack

from puzzlewidgets.core import Budget, Limits, Result, Stats, Status, Stopped
from puzzlewidgets.core.arguments import instance, whole
from puzzlewidgets.core.shapes import Shape, spots_of
from puzzlewidgets.core.words import plural
from puzzlewidgets.kanoodle.explain import obstacle
from puzzlewidgets.kanoodle.rules import Case, Placement

if TYPE_CHECKING:
    from puzzlewidgets.kanoodle.tables import Search

LARGEST_BATCH = 4096


def solve(case: Case, *, number: int = 0, **limits: Unpack[Limits]) -> Result:
    """A way to place the unused pieces: the first that `solutions` yields, or that `number`.

    An impossible result gives its `reason` and the `spots` at fault, where those are simple.
    `time_limit`, `memory_limit` and `cancel` stop the search with the status "unknown".
    """
    case, number = instance(case, Case, "kanoodle"), whole("number", number, 0, 2**60)
    search_for = compiled_search()
    budget = Budget(**limits)
    moves: tuple[Placement, ...] = ()
    spots: Shape = ()
    try:
        found = [case][number:] if case.solved else search_for(case, budget, number).take(1)
    except Stopped as stop:
        status, reason = Status.UNKNOWN, str(stop)
    else:
        if found:
            status, reason, moves = Status.SOLVED, "", _line(case, found[0])
        elif number and (total := count(case, **limits)):
            raise ValueError(f"number={number} is past the last of {plural(total, 'solution')}.")
        else:
            status = Status.IMPOSSIBLE
            reason, spots = obstacle(case) or ("Every way to go on was tried.", ())
    return Result(
        status, case, moves, Stats(budget.expanded, (), budget.seconds), None, reason, spots
    )


def count(case: Case, **limits: Unpack[Limits]) -> int:
    """The exact number of solutions. Mirror images count separately. A limit raises Stopped."""
    case, search_for = instance(case, Case, "kanoodle"), compiled_search()
    budget = Budget(**limits)
    return 1 if case.solved else search_for(case, budget).count()


def solutions(case: Case, **limits: Unpack[Limits]) -> Iterator[Case]:
    """Every solution as a full case, lazily and in a fixed order. A limit raises Stopped.

    The time limit holds for each wait, so a slow reader does not use it up.
    """
    case, search_for = instance(case, Case, "kanoodle"), compiled_search()
    budget = Budget(**limits)
    return iter([case]) if case.solved else _in_batches(search_for(case, budget))


def _in_batches(search: "Search") -> Iterator[Case]:
    size = 1
    while True:
        search.budget.restart_clock()
        if not (batch := search.take(size)):
            return
        yield from batch
        size = min(2 * size, LARGEST_BATCH)


def _line(start: Case, full: Case) -> tuple[Placement, ...]:
    moves = (Placement(letter, spots_of(full.rows, letter)) for letter in start.unused)
    return tuple(sorted(moves, key=lambda move: min(spot[::-1] for spot in move.spots)))


def compiled_search() -> type["Search"]:
    """The search, ready to run. numba is first loaded here, so importing the game is quick."""
    from puzzlewidgets.kanoodle.tables import warm_up

    return warm_up()
