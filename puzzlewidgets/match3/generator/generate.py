"""Puzzles to order: boards whose shortest solution has the length asked for."""

import math
from typing import TYPE_CHECKING, Unpack

from puzzlewidgets.core import Budget, Limits, NotFound, Settings, Size, Stopped
from puzzlewidgets.core.arguments import seeded, whole
from puzzlewidgets.core.explanation import Change, message_for_controls
from puzzlewidgets.core.limits import GeneratorLimits
from puzzlewidgets.core.words import plural
from puzzlewidgets.match3.parameters import PARAMETERS
from puzzlewidgets.match3.rules import Board
from puzzlewidgets.match3.sample import Recipe, random_board

if TYPE_CHECKING:
    from puzzlewidgets.match3.generator.find_puzzle import PuzzleFinder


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
    **limits: Unpack[GeneratorLimits],
) -> Board:
    """A board whose shortest solution has `min_moves` to `max_moves` moves (5 unless given).

    It draws random boards first. Where few of those fit, it builds boards backwards from the empty
    one. The search proves that no solution is shorter. If nothing fits, or a limit such as
    `time_limit` ends the work, core.NotFound (a ValueError) says what was tried and what to change.
    """
    recipe = Recipe.of(
        blocks, colors, size, stack_probability, blocks_gap, draw=draw, vertical=vertical, run=run
    )
    least = whole("min_moves", min_moves, 1, 50)
    most = max(5, least) if max_moves is None else whole("max_moves", max_moves, 1, 50)
    if least > most:
        raise ValueError(f"min_moves={least} is more than max_moves={most}. Swap or change them.")
    finder = _finder(recipe, least, most, seed, limits)
    return _find(finder, endless=False, length_name="min_moves")


def deal(settings: Settings, seed: int, limits: GeneratorLimits) -> Board:
    """The explorer's puzzle. It looks until its time limit, reporting the nearest on the way."""
    keywords = PARAMETERS | PARAMETERS.gather(settings)
    mode = keywords.pop("mode")
    moves = keywords.pop("max_moves")
    if mode == "any":
        return random_board(seed=seed, **keywords)
    most = whole("Moves", moves, 1, 50)
    least = most if mode == "exactly" else 1
    finder = _finder(Recipe.of(**keywords), least, most, seed, limits)
    try:
        return _find(finder, endless=finder.budget.time_limit < math.inf, length_name="max_moves")
    except NotFound as error:
        raise NotFound(message_for_controls(error, PARAMETERS)) from None


def _finder(
    recipe: Recipe, least: int, most: int, seed: int | None, limits: Limits
) -> "PuzzleFinder":
    from puzzlewidgets.match3.generator.find_puzzle import PuzzleFinder  # which loads numpy

    if recipe.columns == 1 and not recipe.vertical:
        raise ValueError("A size of one column lets no block move. Use two columns or more.")
    rng = seeded(seed)
    return PuzzleFinder(recipe, least, most, rng, Budget(**limits))


def _find(finder: "PuzzleFinder", *, endless: bool, length_name: str) -> Board:
    """The finder's board. `length_name` is the parameter that asked for its least length."""
    stopped = ""
    try:
        if board := finder.find(endless=endless):
            return board
    except Stopped as stop:
        stopped = f"{stop} "
    length = plural(finder.most, "move")
    if finder.least < finder.most:
        length = f"{finder.least} to {length}"
    tried = f"Tried {plural(finder.tried, 'board')}"
    cause = (
        f"{tried} with {finder.recipe}, and found none whose "
        f"shortest solution has {length}. {stopped}"
    )
    if finder.longest:
        raise NotFound.because(
            f"{cause}The longest needed {min(finder.longest, finder.most)}.",
            Change("lower", length_name),
            Change("raise", "columns"),
            Change("raise", "colors"),
            brief=f"{tried}, and none needed {length}.",
        )
    raise NotFound.because(
        f"{cause}None could be cleared.",
        Change("lower", "blocks"),
        Change("raise", "max_moves"),
        Change("raise", "size"),
        brief=f"{tried}. None could be cleared.",
    )
