"""Puzzles to order: boards whose shortest solution has the length asked for."""

import math
from threading import Event
from typing import TYPE_CHECKING, Any

from puzzlewidgets.core import Budget, Limits, NotFound, Settings, Size, Stopped
from puzzlewidgets.core.arguments import check_options, seeded, whole
from puzzlewidgets.core.explanation import Change, message_for_controls
from puzzlewidgets.core.limits import (
    MEMORY_LIMIT,
    TIME_LIMIT,
    GeneratorLimits,
    OnCandidate,
    limits_of,
)
from puzzlewidgets.core.progress import Progress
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
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    on_candidate: OnCandidate | None = None,
    **unknown: Any,
) -> Board:
    """Generate a puzzle, and prove that its shortest solution has the length you ask for.

    These puzzles are not a random sample of all boards. To measure rates, use `pw.sweep`.

    Parameters
    ----------
    blocks, colors : int
        How many blocks there are, and of how many colors. Each color gets at least `run` blocks.
    size : (int, int)
        The rows and columns of the grid, up to 30 each.
    min_moves : int
        The shortest solution has at least this many moves.
    max_moves : int, optional
        It has at most this many. By default 5, or `min_moves` if that is more.
    stack_probability, blocks_gap, draw
        How the blocks are laid out, as in `random_board`. If that gives no puzzle,
        `stack_probability` and `blocks_gap` are ignored.
    vertical : bool
        Whether a block may also swap with the one above it.
    run : int
        How many blocks of one color it takes to clear: 3, 4 or 5.
    seed : int, optional
        The same seed gives the same puzzle on any machine. Without one, each call differs.
    time_limit, memory_limit : float or None
        Seconds and bytes. Either limit raises core.NotFound. None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function, optional
        True shows a bar. A function is called now and then with the count of positions expanded.
    on_candidate : function, optional
        Called now and then as `f(tried, nearest)`. `tried` counts the boards since the last call.
        `nearest` is the Result of a puzzle that is closer to your request than any before, or None.
    **unknown
        Any other keyword is an error.

    Returns
    -------
    Board

    Raises
    ------
    core.NotFound
        If no puzzle was found. The message says what was tried and what to change.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> board = match3.generate(blocks=12, colors=3, min_moves=4, max_moves=4, seed=1)
    >>> match3.solve(board).fewest
    4
    """
    check_options(generate, unknown)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    limits["on_candidate"] = on_candidate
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
        recipe = finder.recipe
        advice = [Change("lower", length_name), Change("raise", "columns")]
        if recipe.blocks >= recipe.run * (len(recipe.letters) + 1):
            advice.append(Change("raise", "colors"))
        raise NotFound.because(
            f"{cause}The longest needed {min(finder.longest, finder.most)}.",
            *advice,
            brief=f"{tried}, and none needed {length}.",
        )
    raise NotFound.because(
        f"{cause}None could be cleared.",
        Change("lower", "blocks"),
        Change("raise", "max_moves"),
        Change("raise", "size"),
        brief=f"{tried}. None could be cleared.",
    )
