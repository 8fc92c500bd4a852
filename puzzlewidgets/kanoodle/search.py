"""Any solution, their number, all of them, or proof that there is none."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from threading import Event
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

from puzzlewidgets.core import Budget, Limits, Result, Stats, Status, Stopped
from puzzlewidgets.core.arguments import check_options, instance, whole
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.shapes import Shape
from puzzlewidgets.core.state_graph import reachable
from puzzlewidgets.core.steps import Node
from puzzlewidgets.core.subclass import plays_as
from puzzlewidgets.core.text import EMPTY
from puzzlewidgets.core.words import plural
from puzzlewidgets.kanoodle.outline import Points, outline_of, parts
from puzzlewidgets.kanoodle.pieces import kit_of
from puzzlewidgets.kanoodle.rules import Case, Placement, placements
from puzzlewidgets.kanoodle.scenes import spots_for
from puzzlewidgets.kernels.delays import off_the_clock

if TYPE_CHECKING:
    from puzzlewidgets.kanoodle.kernel import Cover, Walk

LARGEST_BATCH = 4096
Moves = tuple[Placement, ...]


def solve(
    case: Case,
    *,
    number: int = 0,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> Result:
    """Find a way to place the unused pieces, or prove that there is none.

    Parameters
    ----------
    case : Case
        From `parse`, `shake` or `generate`.
    number : int
        Which solution to give, counted from 0 in the order of `solutions`.
    time_limit, memory_limit : float or None
        Seconds and bytes. At either limit, the result is "unknown". None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function, optional
        True shows a bar. A function is called now and then with the count of positions expanded.
    **unknown
        Any other keyword is an error.

    Returns
    -------
    core.Result
        If it is "impossible" for a simple cause, `reason` names it and `spots` are the cells.

    Examples
    --------
    >>> from puzzlewidgets import kanoodle
    >>> result = kanoodle.solve(kanoodle.generate(pieces_left=3, seed=1))
    >>> result.status, len(result.moves)
    ('solved', 3)
    """
    check_options(solve, unknown, case)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    budget = _begin(case, limits)
    number = whole("number", number, 0, 2**60)
    compiled = suits_the_kernel(case)
    find = _nth_by_kernel if compiled else _nth_by_playing
    try:
        moves, total = find(case, number, budget)
    except Stopped as stop:
        return Result(Status.UNKNOWN, case, stats=_stats(budget), reason=str(stop))
    if moves is not None:
        return Result(Status.SOLVED, case, moves, _stats(budget))
    if total:
        raise ValueError(f"number={number} is past the last of {plural(total, 'solution')}.")
    simple_cause = _obstacle(case) if compiled else None
    reason, spots = simple_cause or ("There is no way to fit all the remaining pieces.", ())
    return Result(Status.IMPOSSIBLE, case, stats=_stats(budget), reason=reason, spots=spots)


def count(
    case: Case,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> int:
    """Count a case's solutions exactly.

    Parameters
    ----------
    case : Case
        The start. Its placed pieces stay where they are.
    time_limit, memory_limit : float or None
        Seconds and bytes. Either limit raises core.Stopped. None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function, optional
        True shows a bar. A function is called now and then with the count of positions expanded.
    **unknown
        Any other keyword is an error.

    Returns
    -------
    int
        Solutions that mirror each other count separately.

    Examples
    --------
    >>> from puzzlewidgets import kanoodle
    >>> kanoodle.count(kanoodle.shake(pieces=0))
    371020
    """
    check_options(count, unknown, case)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    budget = _begin(case, limits)
    if not suits_the_kernel(case):
        return sum(1 for _ in _wins_by_playing(case, budget))
    if case.text != case.outline or len(case.unused) == 1 or len(case.geometry.symmetries) < 4:
        return walk(case, budget).count()
    return _count_by_symmetry(case, budget)


def solutions(
    case: Case,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> Iterator[Case]:
    """List every solution, one at a time and in a fixed order.

    Parameters
    ----------
    case : Case
        The start. Its placed pieces stay where they are.
    time_limit, memory_limit : float or None
        Seconds and bytes. Either limit raises core.Stopped. None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function, optional
        True shows a bar. A function is called now and then with the count of positions expanded.
    **unknown
        Any other keyword is an error.

    Yields
    ------
    Case
        A full case. `time_limit` starts again for each one.

    Examples
    --------
    >>> from puzzlewidgets import kanoodle
    >>> case = kanoodle.parse(".........../...F..BB.../..FF..BB.../......B..../...........")
    >>> [full.solved for full in kanoodle.solutions(case)]
    [True, True]
    """
    check_options(solutions, unknown, case)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    budget = _begin(case, limits)

    if suits_the_kernel(case):
        return _solutions_by_kernel(case, budget)
    return _solutions_by_playing(case, budget)


def _begin(case: Case, limits: Limits) -> Budget:
    instance(case, Case, "kanoodle")
    return Budget(**limits)


def _stats(budget: Budget) -> Stats:
    return Stats(budget.expanded, (), budget.seconds)


def suits_the_kernel(case: Case) -> bool:
    return plays_as(case, Case) and not case.solved


# By the position's own methods, which a subclass may have changed


def _wins_by_playing(case: Case, budget: Budget) -> Iterator[Node]:
    return (node for node, _ in reachable(case, budget) if node.position.solved)


def _nth_by_playing(case: Case, number: int, budget: Budget) -> tuple[Moves | None, int]:
    """The moves of that solution, if there are enough, and how many were met on the way."""
    wins = list(islice(_wins_by_playing(case, budget), number + 1))
    if number < len(wins):
        return wins[number].path(), len(wins)
    return None, len(wins)


def _solutions_by_playing(case: Case, budget: Budget) -> Iterator[Case]:
    budget.restart_clock()
    for win in _wins_by_playing(case, budget):
        yield cast(Case, win.position)
        budget.restart_clock()


# By the kernel


def _nth_by_kernel(case: Case, number: int, budget: Budget) -> tuple[Moves | None, int]:
    search = walk(case, budget, number)
    texts = search.take(1)
    if not texts:
        return None, search.found
    outline = case.geometry
    moves = [Placement(letter, outline.holding(texts[0], letter)) for letter in case.unused]
    if outline.stacked:  # from the base up, as on the toy
        moves.sort(key=lambda move: -sum(cell[0] for cell in move.spots) / len(move.spots))
    else:  # from left to right
        moves.sort(key=lambda move: min(cell[::-1] for cell in move.spots))
    return tuple(moves), search.found


def _solutions_by_kernel(case: Case, budget: Budget) -> Iterator[Case]:
    search = walk(case, budget)
    batch = 1  # the first solution should not wait for thousands
    budget.restart_clock()
    while texts := search.take(batch):
        if type(case) is Case:  # quicker than `replace`
            yield from [Case(text, case.kit) for text in texts]
        else:
            yield from [replace(case, text=text) for text in texts]
        batch = min(2 * batch, LARGEST_BATCH)
        budget.restart_clock()


def _count_by_symmetry(empty: Case, budget: Budget) -> int:
    """In an empty case, places of a piece that mirror each other leave as many solutions.

    With only one mirror, that saves less than a single walk gains from its memo.
    """
    ways = min(placements(empty.text, empty.kit).values(), key=len)
    alike: Counter[Points] = Counter()
    for way in ways:
        images = (sorted(turn[cell] for cell in way.spots) for turn in empty.geometry.symmetries)
        alike[tuple(min(images))] += 1
    total = 0
    for way in ways:
        if way.spots in alike:
            total += alike[way.spots] * walk(empty.play(way), budget).count()
    return total


def walk(case: Case, budget: Budget, skip: int = 0) -> "Walk":
    """The compiled search of an unfinished case."""
    outline = case.outline
    cover = _cover(outline, case.kit, False)
    sweep = not outline_of(outline).stacked
    if sweep:
        # Begin at the more crowded end, where dead ends show soonest.
        filled = [i for i, offset in enumerate(cover.offsets) if case.text[offset].isalpha()]
        if 2 * sum(filled) > (len(cover.offsets) - 1) * len(filled):
            cover = _cover(outline, case.kit, True)
    return _kernel().Walk(cover, case.text, sweep, budget, skip)


@lru_cache(maxsize=8)
@off_the_clock()  # its tables take longer to build than most searches do
def _cover(outline: str, kit: str, backwards: bool) -> "Cover":
    offsets = outline_of(outline).cells
    cells = list(offsets)
    if len({cell[-2] for cell in cells}) < len({cell[-1] for cell in cells}):
        cells.sort(key=lambda cell: cell[::-1])  # along the short side
    if backwards:
        cells.reverse()
    order = [offsets[cell] for cell in cells]
    ways = [
        (letter, [offsets[cell] for cell in way.spots])
        for letter, some in placements(outline, kit).items()
        for way in some
    ]
    return _kernel().Cover(order, kit_of(kit).letters, ways)


@cache
@off_the_clock()
def _kernel() -> ModuleType:
    """numpy is first loaded here, so importing the game is quick."""
    from puzzlewidgets.kanoodle import kernel

    return kernel


def _obstacle(case: Case) -> tuple[str, Shape] | None:
    """Why the case cannot be finished, if that can be seen without a search."""
    outline = case.geometry
    kit = kit_of(case.kit)
    moves = case.moves()
    free = set(outline.holding(case.text, EMPTY))
    sizes = {0}  # what some of the unused pieces add up to
    for letter in case.unused:
        sizes |= {size + len(kit.shapes[letter]) for size in sizes}
    for pocket in sorted(parts(free, outline.planes), key=len):
        if len(pocket) == 1:
            break  # a lone cell is best named as one that no piece can cover
        if len(pocket) not in sizes:
            what = f"the pocket of {plural(len(pocket), 'cell')} at {outline.where(pocket[0])}"
            return f"The remaining pieces cannot fill {what}.", spots_for(pocket)
    if bare := sorted(free.difference(*(move.spots for move in moves))):
        where = outline.where(bare[0])
        return f"No remaining piece can cover the cell at {where}.", spots_for(bare)
    if homeless := sorted(set(case.unused) - {move.piece for move in moves}):
        return f"There is no room for {kit.looks[homeless[0]].name}.", ()
    return None
