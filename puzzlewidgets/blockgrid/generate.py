"""Puzzles to order: built backwards, then proved forwards."""

from dataclasses import replace
from random import Random
from typing import Unpack

from puzzlewidgets.blockgrid.backwards import Undo, build, puzzle_of
from puzzlewidgets.blockgrid.pieces import SHAPES, look_of
from puzzlewidgets.blockgrid.rules import MAX_SIDE, Puzzle, Supply
from puzzlewidgets.blockgrid.scenes import line_names
from puzzlewidgets.blockgrid.solve import solve
from puzzlewidgets.core import Limits, NotFound, Size, Status
from puzzlewidgets.core.arguments import grid_size, seeded, whole
from puzzlewidgets.core.film import Frame, opening
from puzzlewidgets.core.shapes import span
from puzzlewidgets.core.words import plural

MOST_BUILT = 12
BUILDS = 2000


def built(
    *, pieces: int = 3, size: Size = (8, 8), shapes: str = "all", seed: int | None = None
) -> Puzzle:
    """The puzzle that `generate` gives, before its proof."""
    rng = seeded(seed)
    return puzzle_of(*_steps(pieces, size, shapes, rng), rng)


def generate(
    *,
    pieces: int = 3,
    size: Size = (8, 8),
    shapes: str = "all",
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Puzzle:
    """A puzzle of 1 to 12 pieces, from "all" 37 shapes or the "straight" ones.

    It is built backwards from the empty board, and then proved by `solve`, which sees only the
    start. If a limit stops the proof, core.NotFound (a ValueError) says so.
    """
    puzzle = built(pieces=pieces, size=size, shapes=shapes, seed=seed)
    proof = solve(puzzle, **limits)
    if proof.status is not Status.SOLVED:
        raise NotFound(
            f"A puzzle of {pieces} pieces was built but not proved. {proof.reason} "
            "Use fewer pieces or another seed."
        )
    return puzzle


def build_frames(
    *, pieces: int = 3, size: Size = (8, 8), shapes: str = "all", seed: int | None = None
) -> list[Frame]:
    """How `generate` builds its puzzle for these arguments, as frames for a Stepper."""
    steps, size = _steps(pieces, size, shapes, seeded(seed))
    at = Puzzle(size, frozenset(), Supply(()))
    frames = [opening(at, "Begin at the end: the empty board.")]
    for number, (move, filled, before) in enumerate(steps, 1):
        name = look_of(move.shape).name
        whole_board = replace(at, blocks=at.blocks.union(*filled)).scene()
        choice = f"Fill {line_names(filled, size)}" if filled else "Fill no line"
        scene = whole_board.marked(move.spots, "move").captioned(f"{choice} for the {name}.")
        frames.append(Frame(scene, at, number))
        at = Puzzle(size, before, Supply((move.shape, *at.pieces)))
        frames.append(Frame(at.scene().captioned(f"Take the {name} out."), at, number))
    return frames


def _steps(pieces: int, size: Size, shapes: str, rng: Random) -> tuple[list[Undo], Size]:
    pieces, size = whole("pieces", pieces, 1, MOST_BUILT), grid_size(size, MAX_SIDE)
    if shapes not in tuple(SHAPES):
        raise ValueError(f'shapes must be "all" or "straight", but shapes={shapes!r}.')
    if min(size) < 4:
        raise ValueError(f"size={size} is too small to build on. Use (4, 4) or more.")
    fitting = [s for s in SHAPES[shapes] if span(s)[0] <= size[0] and span(s)[1] <= size[1]]
    for _ in range(BUILDS):
        if steps := build(pieces, size, fitting, rng):
            return steps, size
    raise NotFound(f"{BUILDS} builds of {plural(pieces, 'piece')} all got stuck. Use fewer.")
