"""Any solution, their number, all of them, or proof that there is none."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from types import ModuleType
from typing import TYPE_CHECKING, Unpack

from puzzlewidgets.core import Budget, Limits, Result, Stats, Status, Stopped
from puzzlewidgets.core.arguments import instance, whole
from puzzlewidgets.core.readable import NODE_BYTES
from puzzlewidgets.core.shapes import Shape
from puzzlewidgets.core.subclass import plays_as
from puzzlewidgets.core.text import EMPTY
from puzzlewidgets.core.words import plural
from puzzlewidgets.kanoodle.outline import outline_of, parts
from puzzlewidgets.kanoodle.pieces import kit_of
from puzzlewidgets.kanoodle.rules import Case, Placement, placements
from puzzlewidgets.kanoodle.scenes import spots_for

if TYPE_CHECKING:
    from puzzlewidgets.kanoodle.kernel import Cover, Walk

LARGEST_BATCH = 4096
Moves = tuple[Placement, ...]


def solve(case: Case, *, number: int = 0, **limits: Unpack[Limits]) -> Result:
    """A way to place the unused pieces: the first that `solutions` yields, or that `number`.

    An impossible result gives its `reason` and the `spots` at fault, where those are simple.
    `time_limit`, `memory_limit` and `cancel` stop the search with the status "unknown".
    """
    budget, number = _begin(case, limits), whole("number", number, 0, 2**60)
    spots: Shape = ()
    try:
        line, total = _nth(case, number, budget)
    except Stopped as stop:
        line, status, reason = None, Status.UNKNOWN, str(stop)
    else:
        if line is not None:
            status, reason = Status.SOLVED, ""
        elif total:
            raise ValueError(f"number={number} is past the last of {plural(total, 'solution')}.")
        else:
            status, simple = Status.IMPOSSIBLE, obstacle(case) if _compiles(case) else None
            reason, spots = simple or ("Every way to go on was tried.", ())
    stats = Stats(budget.expanded, (), budget.seconds)
    return Result(status, case, line or (), stats, None, reason, spots)


def count(case: Case, **limits: Unpack[Limits]) -> int:
    """The exact number of solutions. Mirror images count separately. A limit raises Stopped."""
    budget = _begin(case, limits)
    if not _compiles(case):
        return len(list(_plainly(case, budget)))
    if case.text != case.outline or len(case.unused) == 1 or len(case.geometry.symmetries) < 4:
        return walk(case, budget).count()
    # In an empty case, places of a piece that mirror each other leave as many solutions.
    # With only one mirror, that saves less than a single walk gains from its memo.
    ways, turns = min(placements(case.text, case.kit).values(), key=len), case.geometry.symmetries
    alike = Counter(
        min(tuple(sorted(map(x.__getitem__, way.spots))) for x in turns) for way in ways
    )
    firsts = (way for way in ways if way.spots in alike)
    return sum(alike[way.spots] * walk(case.play(way), budget).count() for way in firsts)


def solutions(case: Case, **limits: Unpack[Limits]) -> Iterator[Case]:
    """Every solution as a full case, lazily and in a fixed order. A limit raises Stopped.

    The time limit holds for each wait, so a slow reader does not use it up.
    """
    budget = _begin(case, limits)

    def in_batches() -> Iterator[Case]:
        search, plain, size = _compiles(case) and walk(case, budget), _plainly(case, budget), 1
        while True:
            budget.restart_clock()
            if not search:
                batch = [full for full, _ in islice(plain, 1)]
            elif type(case) is Case:
                batch = [Case(text, case.kit) for text in search.take(size)]
            else:
                batch = [replace(case, text=text) for text in search.take(size)]
            if not batch:
                return
            yield from batch
            size = min(2 * size, LARGEST_BATCH)

    return in_batches()


def _begin(case: Case, limits: Limits) -> Budget:
    warm_up(instance(case, Case, "kanoodle").geometry.stacked)
    return Budget(**limits)


def _compiles(case: Case) -> bool:
    return plays_as(case, Case) and not case.solved


def _nth(case: Case, number: int, budget: Budget) -> tuple[Moves | None, int]:
    """The line of that solution, if there are enough, and how many were met on the way."""
    if not _compiles(case):
        lines = [line for _, line in islice(_plainly(case, budget), number + 1)]
        return lines[number] if number < len(lines) else None, len(lines)
    search, outline = walk(case, budget, number), case.geometry
    for text in search.take(1):
        moves = [Placement(letter, outline.holding(text, letter)) for letter in case.unused]
        if outline.stacked:  # from the base up, as on the toy
            moves.sort(key=lambda move: -sum(cell[0] for cell in move.spots) / len(move.spots))
        else:
            moves.sort(key=lambda move: min(cell[::-1] for cell in move.spots))
        return tuple(moves), search.found
    return None, search.found


def _plainly(case: Case, budget: Budget) -> Iterator[tuple[Case, Moves]]:
    """Each win and its line, by the position's own methods, which a subclass may have changed."""
    lines: dict[Case, Moves] = {case: ()}
    queue = deque(lines)
    while queue:
        if (at := queue.popleft()).solved:
            yield at, lines[at]
            continue
        budget.spend(1)
        budget.reserve(len(lines) * NODE_BYTES)
        for move in at.moves():
            if (after := at.play(move)) not in lines:
                lines[after] = (*lines[at], move)
                queue.append(after)


def walk(case: Case, budget: Budget, skip: int = 0) -> "Walk":
    """The compiled search of an unfinished case."""
    outline, text = case.outline, case.text
    cover = _cover(outline, case.kit, False)
    if sweep := not outline_of(outline).stacked:
        # Begin at the more crowded end, where dead ends show soonest.
        filled = [i for i, offset in enumerate(cover.offsets) if text[offset].isalpha()]
        if 2 * sum(filled) > (len(cover.offsets) - 1) * len(filled):
            cover = _cover(outline, case.kit, True)
    return _kernel().Walk(cover, text, sweep, budget, skip)


@lru_cache(maxsize=8)
def _cover(outline: str, kit: str, backwards: bool) -> "Cover":
    offsets = outline_of(outline).cells
    cells = list(offsets)
    if len({cell[-2] for cell in cells}) < len({cell[-1] for cell in cells}):
        cells.sort(key=lambda cell: cell[::-1])  # along the short side
    order = [offsets[cell] for cell in (cells[::-1] if backwards else cells)]
    ways = [
        (letter, [offsets[cell] for cell in way.spots])
        for letter, some in placements(outline, kit).items()
        for way in some
    ]
    return _kernel().Cover(order, kit_of(kit).letters, ways)


@cache
def _kernel() -> ModuleType:
    """numba is first loaded here, so importing the game is quick."""
    from puzzlewidgets.kanoodle import kernel

    return kernel


@cache
def warm_up(stacked: bool) -> None:
    """Compile a walk, or load it from disk, before any search starts its clock."""
    walk(Case(".|##/##" if stacked else ".", "A:#"), Budget(time_limit=None)).take(1)


@cache
def prepare(case: Case) -> None:
    """Build the tables for this outline and kit, which take longer than most of its searches."""
    solve(case, time_limit=None)
    _cover(case.outline, case.kit, True)


def obstacle(case: Case) -> tuple[str, Shape] | None:
    """Why the case cannot be finished, if that can be seen without a search."""
    outline, kit, moves = case.geometry, kit_of(case.kit), case.moves()
    free, sizes = set(outline.holding(case.text, EMPTY)), {0}
    for letter in case.unused:
        sizes |= {size + len(kit.shapes[letter]) for size in sizes}
    for pocket in sorted(parts(free, outline.planes), key=len):
        if len(pocket) == 1:
            break  # a lone cell is best named as one that no piece can cover
        if len(pocket) not in sizes:
            what = f"the pocket of {plural(len(pocket), 'cell')} at {outline.where(pocket[0])}"
            return f"No choice of the pieces left adds up to {what}.", spots_for(pocket)
    if bare := sorted(free.difference(*(move.spots for move in moves))):
        where = outline.where(bare[0])
        return f"No piece that is left can cover the cell at {where}.", spots_for(bare)
    if homeless := sorted(set(case.unused) - {move.piece for move in moves}):
        return f"The {kit.looks[homeless[0]].name} fits nowhere.", ()
    return None
