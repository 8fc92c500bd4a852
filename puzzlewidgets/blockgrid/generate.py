"""Puzzles to order: built backwards, then proved forwards."""

from random import Random
from typing import Any, Unpack, cast

from puzzlewidgets.blockgrid.backwards import Undo, build, frames_of, puzzle_of, steps_of
from puzzlewidgets.blockgrid.pieces import shapes_for, shapes_word
from puzzlewidgets.blockgrid.rules import GOAL, HAND, MAX_SIDE, Puzzle, Supply
from puzzlewidgets.blockgrid.search import solve
from puzzlewidgets.core import Budget, Limits, NotFound, Result, Size, Status, Stopped
from puzzlewidgets.core.arguments import grid_size, seeded, whole
from puzzlewidgets.core.frames import Frame, opening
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
    **limits: Unpack[Limits],
) -> Puzzle:
    """A puzzle of 1 to 12 pieces, from "all" 37 shapes, the "straight" ones or a list of your own.

    It is built backwards from the empty board, and then proved by `solve`, which sees only the
    start. If a limit stops the proof, core.NotFound (a ValueError) says so.
    """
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
    """How `generate` builds its puzzle for these arguments, as frames for a Stepper.

    Given any `puzzle`, or its result, it is the build that takes the winning line back.
    """
    if puzzle is None:
        return frames_of(*_steps(seeded(seed), pieces, size, shapes, hand, goal))
    result = puzzle if isinstance(puzzle, Result) else solve(puzzle)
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
