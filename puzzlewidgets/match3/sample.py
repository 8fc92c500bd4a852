"""Random boards: legal, and perhaps unsolvable."""

from bisect import insort
from dataclasses import dataclass
from random import Random
from typing import Any

from puzzlewidgets.core import NotFound, Size
from puzzlewidgets.core.arguments import grid_size, number, seeded, whole
from puzzlewidgets.core.explanation import Change, SettingsError
from puzzlewidgets.core.words import plural
from puzzlewidgets.match3.parameters import NUMBERS, PARAMETERS
from puzzlewidgets.match3.rules import MAX_SIDE, Board, Stacks, block, runs
from puzzlewidgets.match3.scenes import LETTERS
from puzzlewidgets.match3.uniform import random_layout

TRIES = {"stacked": 1000, "uniform": 20_000}  # before giving up


@dataclass(frozen=True)
class Recipe:
    """What a board is made of, checked."""

    blocks: int
    letters: str
    rows: int
    columns: int
    stack_probability: float
    blocks_gap: int
    vertical: bool = False
    run: int = 3
    draw: str = "stacked"

    @classmethod
    def of(
        cls,
        blocks: int,
        colors: int,
        size: Size,
        stack_probability: float = 0,
        blocks_gap: int = 1,
        **later: Any,
    ) -> "Recipe":
        later = {name: PARAMETERS.declared[name].checked(value) for name, value in later.items()}
        run = later.get("run", cls.run)
        blocks = whole("blocks", blocks, run)
        colors = whole("colors", colors, 1, len(LETTERS))
        rows, columns = grid_size(size, MAX_SIDE)
        if blocks < run * colors:
            raise SettingsError.because(
                f"{colors} colors need at least {run * colors} blocks ({run} of each).",
                Change("set", "blocks", run * colors),
                Change("set", "colors", blocks // run),
                given={"blocks": blocks},
            )
        if blocks > rows * columns:
            raise SettingsError.because(
                f"A {rows}×{columns} grid has {rows * columns} cells.",
                Change("lower", "blocks"),
                Change("raise", "size"),
                given={"blocks": blocks},
            )
        stacking = number("stack_probability", stack_probability, 0, 1)
        gap = whole("blocks_gap", blocks_gap)
        return cls(blocks, LETTERS[:colors], rows, columns, stacking, gap, **later)

    def board(self, stacks: Stacks) -> Board:
        return Board(stacks, self.rows, vertical=self.vertical, run=self.run)

    def random_layout(self, rng: Random) -> Stacks:
        """Any way to lay the blocks out, all equally likely. It may hold a run."""
        return random_layout(self.blocks, self.letters, self.rows, self.columns, self.run, rng)

    def __str__(self) -> str:
        colors = plural(len(self.letters), "color")
        return f"{self.blocks} blocks of {colors} on {self.rows}×{self.columns}"


def random_board(
    *,
    blocks: int = 10,
    colors: int = 3,
    size: Size = (8, 8),
    stack_probability: float = 0.75,
    blocks_gap: int = 1,
    draw: str = "stacked",
    vertical: bool = False,
    run: int = 3,
    seed: int | None = None,
) -> Board:
    """Make a random legal board, which may be unsolvable.

    Parameters
    ----------
    blocks, colors : int
        How many blocks there are, and of how many colors. Each color gets at least `run` blocks.
    size : (int, int)
        The rows and columns of the grid, up to 30 each.
    stack_probability : float
        The chance that each block goes on top of another. Otherwise it goes on the floor.
        The first block is always at the bottom center.
    blocks_gap : int
        A new block on the floor lands `blocks_gap` or `blocks_gap + 1` columns from an occupied
        column. A distance of 1 is the very next column.
    draw : {"stacked", "uniform"}
        The sampler. "stacked" piles blocks up by the two options above. "uniform" ignores them, and
        makes every legal board equally likely. On a wide grid, far fewer of those are solvable.
    vertical : bool
        Whether a block may also swap with the one above it.
    run : int
        How many blocks of one color it takes to clear: 3, 4 or 5.
    seed : int, optional
        The same seed gives the same puzzle on any machine. Without one, each call differs.

    Returns
    -------
    Board

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> print(match3.random_board(blocks=6, colors=2, size=(3, 4), seed=1))
    .RR./.BB./.BR.
    """
    recipe = Recipe.of(
        blocks, colors, size, stack_probability, blocks_gap, draw=draw, vertical=vertical, run=run
    )
    rng = seeded(seed)
    tries = TRIES[recipe.draw]
    for _ in range(tries):
        if board := attempt(recipe, rng):
            return board
    advice = 'Use more colors, or draw="stacked".' if draw == "uniform" else "Use more colors."
    raise NotFound(f"{tries:,} tries at {recipe} all held a run of {NUMBERS[recipe.run]}. {advice}")


def attempt(recipe: Recipe, rng: Random) -> Board | None:
    """One try at a board. None if it holds a run."""
    if recipe.draw == "uniform":
        layout = recipe.random_layout(rng)
        return None if runs(layout, recipe.run) else recipe.board(layout)
    heights = _heights(recipe, rng)
    for _ in range(20 if len(recipe.letters) > 1 else 1):
        letters = list(recipe.letters * recipe.run)
        letters += rng.choices(recipe.letters, k=recipe.blocks - len(letters))
        rng.shuffle(letters)
        stacks = _stacked("".join(reversed(letters)), heights)
        if not runs(stacks, recipe.run):
            return recipe.board(tuple(stacks))
    if len(recipe.letters) > 1 and _break_runs(stacks, recipe.letters, recipe.run, rng):
        return recipe.board(tuple(stacks))
    return None


def _stacked(letters: str, heights: list[int]) -> list[str]:
    """The letters, cut into stacks of these heights."""
    stacks = []
    start = 0
    for height in heights:
        stacks.append(letters[start : start + height])
        start += height
    return stacks


def _heights(recipe: Recipe, rng: Random) -> list[int]:
    heights = [0] * recipe.columns
    # Each list of columns stays in order, since a seed's board depends on that.
    tops: list[int] = []  # those that have blocks, and room for another
    free = list(range(recipe.columns))  # the empty ones
    near: set[int] = set()  # those at the gap's distance from one that has blocks
    floor: list[int] = []  # those that are both empty and near
    column = recipe.columns // 2
    gap = recipe.blocks_gap
    for _ in range(recipe.blocks - 1):
        heights[column] += 1
        if heights[column] == 1:
            near.update((column - gap - 1, column - gap, column + gap, column + gap + 1))
            free.remove(column)
            floor = [c for c in free if c in near]
            insort(tops, column)
        if heights[column] == recipe.rows:
            tops.remove(column)
        if rng.random() < recipe.stack_probability:
            column = rng.choice(tops or floor or free)
        else:
            column = rng.choice(floor or tops or free)
    heights[column] += 1
    return heights


def _break_runs(stacks: list[str], letters: str, run: int, rng: Random) -> bool:
    """Recolor blocks until no run stands. A crowded board is almost never free of them by luck."""
    for _ in range(300):
        matched = sorted(runs(stacks, run))
        if not matched:
            return all("".join(stacks).count(letter) >= run for letter in letters)
        rng.shuffle(matched)
        for column, level in matched:
            stack = stacks[column]
            if _runs_made(stacks, column, level, stack[level], run):
                costs = {
                    x: _runs_made(stacks, column, level, x, run) + 1.5 * rng.random()
                    for x in letters
                }
                best = min(costs, key=costs.__getitem__)
                stacks[column] = stack[:level] + best + stack[level + 1 :]
    return False


def _runs_made(stacks: list[str], column: int, level: int, letter: str, run: int) -> int:
    """How many runs a block of `letter` would complete in this slot."""
    return sum(
        all(
            block(stacks, column + i * across, level + i * up) == letter
            for i in range(first, first + run)
            if i
        )
        for across, up in ((1, 0), (0, 1))
        for first in range(1 - run, 1)
    )
