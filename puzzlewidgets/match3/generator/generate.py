"""Puzzles to order: boards whose shortest solution has the length asked for."""

import math
from typing import Unpack

from puzzlewidgets.core import Budget, Limits, NotFound, Settings, Size, Stopped
from puzzlewidgets.core.arguments import seeded, whole
from puzzlewidgets.core.words import plural
from puzzlewidgets.match3.parameters import PARAMETERS
from puzzlewidgets.match3.rules import Board
from puzzlewidgets.match3.sample import Recipe, random_board
from puzzlewidgets.match3.solver.search import warm_up

# What to change when the boards came out too short, and when none could be cleared.
BY_KEYWORD = (
    "Lower min_moves, or use more columns or colors.",
    "Raise max_moves, or use fewer blocks or a larger size.",
)
BY_SLIDER = (
    "Lower Moves, or raise Columns or Colors.",
    "Lower Blocks, or raise Moves, Rows or Columns.",
)


def generate(
    *,
    blocks: int = 10,
    colors: int = 3,
    size: Size = (8, 8),
    min_moves: int = 1,
    max_moves: int | None = None,
    stack_probability: float = 0.75,
    blocks_gap: int = 1,
    draw: str = "stacked",
    vertical: bool = False,
    run: int = 3,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Board:
    """A board whose shortest solution has `min_moves` to `max_moves` moves (5 unless given).

    It draws random boards first. Where few of those fit, it builds boards backwards from the empty
    one. The search proves that no line is shorter. If nothing fits, or a limit such as `time_limit`
    ends the work, core.NotFound (a ValueError) says what was tried and what to change.
    """
    recipe = Recipe.of(
        blocks, colors, size, stack_probability, blocks_gap, draw=draw, vertical=vertical, run=run
    )
    least = whole("min_moves", min_moves, 1, 50)
    most = max(5, least) if max_moves is None else whole("max_moves", max_moves, 1, 50)
    if least > most:
        raise ValueError(f"min_moves={least} is more than max_moves={most}. Swap or change them.")
    return _find(recipe, least, most, seed, limits, dealing=False)


def deal(settings: Settings, seed: int, limits: Limits) -> Board:
    """The explorer's puzzle. It looks until its time limit, reporting the nearest on the way."""
    keywords = PARAMETERS | PARAMETERS.gather(settings)
    mode, moves = keywords.pop("mode"), keywords.pop("max_moves")
    if mode == "any":
        return random_board(seed=seed, **keywords)
    shape = [
        keywords.pop(name)
        for name in ("blocks", "colors", "size", "stack_probability", "blocks_gap")
    ]
    recipe, most = Recipe.of(*shape, **keywords), whole("Moves", moves, 1, 50)
    return _find(recipe, most if mode == "exactly" else 1, most, seed, limits, dealing=True)


def _find(
    recipe: Recipe, least: int, most: int, seed: int | None, limits: Limits, *, dealing: bool
) -> Board:
    from puzzlewidgets.match3.generator.find_puzzle import PuzzleFinder

    size = recipe.rows, recipe.columns
    if recipe.columns == 1 and not recipe.vertical:
        raise ValueError(f"size={size} has one column, so no block can move. Use two or more.")
    rng = seeded(seed)
    warm_up()
    budget, stopped = Budget(**limits), ""
    hunt = PuzzleFinder(recipe, least, most, rng, budget)
    try:
        if board := hunt.find(endless=dealing and budget.time_limit < math.inf):
            return board
    except Stopped as stop:
        stopped = f"{stop} "
    too_short, too_full = BY_SLIDER if dealing else BY_KEYWORD
    advice = f"None could be cleared. {too_full}"
    if hunt.longest:
        advice = f"The longest needed {min(hunt.longest, most)}. {too_short}"
    span = "" if least == most else f"{least} to "
    raise NotFound(
        f"Tried {plural(hunt.tried, 'board')} with {recipe}, and found none whose shortest "
        f"solution has {span}{plural(most, 'move')}. {stopped}{advice}"
    )
