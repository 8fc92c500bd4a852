"""The shortest length of every board of a size, from one search backwards from the empty board."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, permutations
from math import factorial, inf
from random import Random
from threading import Event

from puzzlewidgets.core import Budget, Size, Stopped
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.compiling import wait_for_compiler
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT
from puzzlewidgets.core.progress import Progress, Reporter
from puzzlewidgets.core.words import amount
from puzzlewidgets.match3.rules import Board, Stacks, runs
from puzzlewidgets.match3.sample import Recipe
from puzzlewidgets.match3.uniform import outlines, paintings

CENSUS_KERNEL = "puzzlewidgets.match3.enumeration.kernel"
MOST_HARDEST = 10_000
MOST_COUNTED = 100  # blocks. Far fewer fit in any memory, and past this even counting is slow.
MOST_BYTES = 10**11  # without a memory limit


@dataclass(frozen=True)
class Census:
    """Exact counts over every legal board of one size, as `match3.census` returns them.

    Mirrored and recolored boards count separately.

    Attributes
    ----------
    boards : int
        How many legal boards there are.
    never : int
        How many of them cannot be cleared in any number of moves.
    by_fewest : dict
        For each length of a shortest solution, how many boards have it.
    hardest : list of Board
        The boards that need the most moves, up to 10,000. Mirrored and recolored copies come last.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> census = match3.census(blocks=6, colors=2, size=(3, 3))
    >>> round(census.rate(max_moves=2), 3)
    0.286
    >>> match3.solve(census.hardest[0]).fewest
    5
    """

    boards: int
    never: int
    by_fewest: dict[int, int]
    hardest: list[Board] = field(repr=False)

    def rate(self, max_moves: int | None = None) -> float:
        """The share of all boards that can be cleared within this many moves."""
        most = inf if max_moves is None else whole("max_moves", max_moves)
        within = sum(count for fewest, count in self.by_fewest.items() if fewest <= most)
        return within / self.boards if self.boards else 0.0


def census(
    *,
    blocks: int = 10,
    colors: int = 3,
    size: Size = (6, 6),
    vertical: bool = False,
    run: int = 3,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = True,
) -> Census:
    """Solve every legal board of one size, to get exact rates in place of estimates.

    Parameters
    ----------
    blocks, colors : int
        Each board has exactly this many blocks, up to 100, and at least `run` of each color.
    size : (int, int)
        The rows and columns of the grid.
    vertical : bool
        Whether a block may also swap with the one above it.
    run : int
        How many blocks of one color it takes to clear: 3, 4 or 5.
    time_limit, memory_limit : float or None
        Seconds and bytes. Either limit raises core.Stopped. A size that cannot fit in memory does
        so at once, with an estimate of its boards.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function
        False hides the bar. A function is called in its place with the count of positions expanded.

    Returns
    -------
    Census

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> match3.census(blocks=6, colors=2, size=(3, 3))
    Census(boards=168, never=54, by_fewest={1: 12, 2: 36, 3: 44, 4: 20, 5: 2})
    """
    from puzzlewidgets.match3.enumeration.census_table import CensusTable  # which loads numpy

    recipe = Recipe.of(blocks, colors, size, vertical=vertical, run=run)
    budget = Budget(time_limit=time_limit, memory_limit=memory_limit, cancel=cancel)
    lengths = _stretches(recipe, budget.memory_limit)
    wait_for_compiler((CENSUS_KERNEL,), progress=progress, cancel=cancel)
    table = CensusTable(recipe, lengths)
    # About half of the layouts are kept, and each is met twice unless it can never be cleared.
    total = len(table.entries)
    with Reporter(progress, total, "positions") as reporter:

        def worked(count: int) -> None:
            reporter.add_work(count)
            reporter.advance(min(count, total - reporter.done))
            budget.spend(count)

        try:
            counts = table.fill(worked)
        except Stopped as stop:
            raise Stopped(f"{stop} {_scale(recipe)}") from None
        reporter.advance(total - reporter.done)
    recolorings = factorial(len(recipe.letters))
    by_fewest = {n: count * recolorings for n, count in counts.items() if n is not None}
    kept = list(islice(table.boards(max(by_fewest)), MOST_HARDEST)) if by_fewest else []
    hardest = [recipe.board(x) for x in islice(_copies(kept, recipe.letters), MOST_HARDEST)]
    return Census(counts.total() * recolorings, counts[None] * recolorings, by_fewest, hardest)


def _stretches(recipe: Recipe, memory_limit: float) -> dict[tuple[int, int], int]:
    """The layouts of each count of blocks and colors that the recipe's boards can clear to."""
    run = recipe.run
    most = len(recipe.letters)
    if recipe.blocks > MOST_COUNTED:
        raise Stopped(f"A census holds at most {MOST_COUNTED} blocks. {_scale(recipe)}")
    smaller = [
        (blocks, colors)
        for blocks in range(recipe.blocks - run + 1)
        for colors in range(most + 1)
        if recipe.blocks - blocks >= run * (most - colors) and paintings(blocks, colors, run)
    ]
    lengths = {
        (blocks, colors): _layouts(recipe, blocks, colors) // factorial(colors)
        for blocks, colors in [*smaller, (recipe.blocks, most)]
    }
    needed = sum(lengths.values())
    limit = min(memory_limit, MOST_BYTES)
    if needed > limit:
        raise Stopped(
            f"A census would take {amount(needed)} bytes, past its memory limit of {amount(limit)}."
            f" {_scale(recipe)}"
        )
    return lengths


def _layouts(recipe: Recipe, blocks: int, colors: int) -> int:
    ways = paintings(blocks, colors, recipe.run) if blocks <= MOST_COUNTED else colors**blocks
    return outlines(blocks, recipe.rows, recipe.columns) * ways


def _scale(recipe: Recipe) -> str:
    """How many boards there are, from the share of some random layouts that hold no run."""
    rng = Random(0)
    tries = 20_000 // recipe.blocks
    legal = sum(not runs(recipe.random_layout(rng), recipe.run) for _ in range(tries))
    boards = _layouts(recipe, recipe.blocks, len(recipe.letters)) * max(legal, 10) // tries
    near = legal >= 10 and recipe.blocks <= MOST_COUNTED
    return (
        f"There are {'about' if near else 'up to'} {amount(boards)} boards with {recipe}. "
        'Use fewer blocks or columns, or sample them with pw.sweep(match3, draw="uniform").'
    )


def _copies(kept: list[Stacks], letters: str) -> Iterator[Stacks]:
    """Each board under every recoloring and in the mirror, without repeats."""
    recolorings = (str.maketrans(letters, "".join(order)) for order in permutations(letters))
    ways = [(names, step) for names in islice(recolorings, MOST_HARDEST) for step in (1, -1)]
    seen: set[Stacks] = set()
    later = []
    for stacks in kept:
        copies = [tuple(x.translate(names) for x in stacks[::step]) for names, step in ways]
        if stacks not in seen:
            yield stacks
            later += [copy for copy in dict.fromkeys(copies) if copy != stacks]
            seen.update(copies)
    yield from later
