"""Puzzles to order: built backwards, then proved forwards."""

from random import Random
from threading import Event
from typing import Any, cast

from puzzlewidgets.blockgrid.backwards import Undo, build, frames_of, puzzle_of, steps_of
from puzzlewidgets.blockgrid.pieces import shapes_for, shapes_word
from puzzlewidgets.blockgrid.rules import GOAL, HAND, MAX_SIDE, Puzzle, Supply
from puzzlewidgets.blockgrid.search import solve
from puzzlewidgets.core import Budget, NotFound, Result, Size, Status, Stopped
from puzzlewidgets.core.arguments import check_options, grid_size, instance, seeded, whole
from puzzlewidgets.core.frames import Frame, opening
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.words import plural

MOST_BUILT = 12
BUILDS = 2000


def generate(
    *,
    pieces: int = 3,
    size: Size = (8, 8),
    shapes: Any = "all",
    hand: int = 3,
    goal: str = "clear",
    seed: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> Puzzle:
    """Generate a puzzle that is proved solvable.

    It is built backwards from the empty board. Then `solve`, which sees only the start, proves it.

    Parameters
    ----------
    pieces : int
        How many pieces to place, from 1 to 12.
    size : (int, int)
        The rows and columns of the board, from 4 to 10 each.
    shapes : "all", "straight" or list of str
        All 37 shapes, the straight ones, or your own, such as ["##", "#./##"]. Pieces never turn,
        so list each orientation. A shape that is listed twice is tried twice as often.
    hand : int
        How many pieces are offered at a time, from 1 to 5.
    goal : {"clear", "place"}
        Whether the board must end empty, or placing every piece is enough. Both get the same board.
    seed : int, optional
        The same seed gives the same puzzle on any machine. Without one, each call differs.
    time_limit, memory_limit : float or None
        Seconds and bytes. Either limit raises core.NotFound. None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function, optional
        True shows a bar. A function is called now and then with the count of positions expanded.
    **unknown
        Any other keyword is an error.

    Returns
    -------
    Puzzle

    Examples
    --------
    >>> from puzzlewidgets import blockgrid
    >>> puzzle = blockgrid.generate(pieces=4, seed=1)
    >>> blockgrid.solve(puzzle).fewest
    4
    """
    check_options(generate, unknown)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    budget = Budget(**limits)
    rng = seeded(seed)
    try:
        puzzle = puzzle_of(*_steps(rng, pieces, size, shapes, hand, goal, budget), rng)
    except Stopped as stop:
        raise NotFound(f"No puzzle of {plural(pieces, 'piece')} was built. {stop}") from None
    proof = budget.restated(solve(puzzle, **budget.left))
    if proof.status is not Status.SOLVED:
        raise NotFound(
            f"A puzzle of {pieces} pieces was built but not proved. {proof.reason} "
            "Use fewer pieces or another seed."
        )
    return puzzle


def built(*, seed: int | None = None, **parameters: Any) -> Puzzle:
    """The puzzle that `generate` gives, before its proof."""
    rng = seeded(seed)
    return puzzle_of(*_steps(rng, **parameters), rng)


def build_frames(
    puzzle: Puzzle | Result | None = None,
    *,
    pieces: int = 3,
    size: Size = (8, 8),
    shapes: Any = "all",
    hand: int = 3,
    goal: str = "clear",
    seed: int | None = None,
) -> list[Frame]:
    """Show how a puzzle is built backwards from the empty board.

    Parameters
    ----------
    puzzle : Puzzle or core.Result, optional
        A solvable puzzle, whose solution is then taken back move by move.
    pieces, size, shapes, hand, goal, seed
        Without `puzzle`, you see how `generate` builds its puzzle for these options.

    Returns
    -------
    list of frames
        Pass it to `pw.Stepper`.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import blockgrid
    >>> pw.Stepper(blockgrid.build_frames(pieces=3, seed=1))
    <Stepper>
    """
    if puzzle is None:
        return frames_of(*_steps(seeded(seed), pieces, size, shapes, hand, goal))
    result = puzzle if isinstance(puzzle, Result) else solve(puzzle)
    instance(result.start, Puzzle, "blockgrid")
    if result.status is not Status.SOLVED:
        return [opening(result.start, f"{result.verdict}, so there is no build to show.")]
    return frames_of(steps_of(result), cast(Puzzle, result.positions[-1]))


def piece_count(pieces: Any) -> int:
    return whole("pieces", pieces, 1, MOST_BUILT)


def board_size(size: Any) -> Size:
    size = grid_size(size, MAX_SIDE)
    if min(size) < 4:
        rows, columns = size
        raise ValueError(
            f"A board of {rows}×{columns} is too small to build on. Use a size of 4×4 or more."
        )
    return size


def _steps(
    rng: Random,
    pieces: int = 3,
    size: Size = (8, 8),
    shapes: Any = "all",
    hand: int = 3,
    goal: str = "clear",
    budget: Budget | None = None,
) -> tuple[list[Undo], Puzzle]:
    """A build, and the won position that it begins from."""
    pieces = piece_count(pieces)
    size = board_size(size)
    end = Puzzle(size, frozenset(), Supply((), 0, HAND.checked(hand)), GOAL.checked(goal))
    fitting = shapes_for(shapes_word(shapes), size)
    for _ in range(BUILDS):
        if steps := build(pieces, size, fitting, rng):
            return steps, end
        if budget:
            budget.spend()
    raise NotFound(
        f"{BUILDS} builds of {plural(pieces, 'piece')} all got stuck. "
        "Use fewer pieces, or other shapes."
    )
