"""Build a puzzle backwards from the empty board, so that it is solvable by construction."""

from random import Random
from typing import NamedTuple

from puzzlewidgets.blockgrid.rules import Blocks, Move, Puzzle, Supply, full_lines, lines, places
from puzzlewidgets.core import Size
from puzzlewidgets.core.shapes import Shape

SHAPES_TRIED = 12  # for each step, before the build starts again


class Undo(NamedTuple):
    """One move, taken back."""

    move: Move
    filled: list[Blocks]  # the lines that it clears when played
    before: Blocks


def build(pieces: int, size: Size, shapes: list[Shape], rng: Random) -> list[Undo] | None:
    """The steps from the empty board back to a start. None if the build got stuck."""
    steps: list[Undo] = []
    while len(steps) < pieces:
        after = steps[-1].before if steps else frozenset()
        tries = (take_back(after, rng.choice(shapes), size, rng) for _ in range(SHAPES_TRIED))
        if (step := next(filter(None, tries), None)) is None:
            return None
        steps.append(step)
    return steps if steps[-1].before else None


def take_back(after: Blocks, shape: Shape, size: Size, rng: Random) -> Undo | None:
    """A board from which placing `shape` gives `after`.

    Choose a place. Fill some of the wholly empty lines that it touches, perhaps none. No other line
    may become full, or it would clear too. Then take the piece out, from filled cells only.
    """
    empty = [line for line in lines(size) if after.isdisjoint(line)]
    options = list(places(shape, size).items())
    rng.shuffle(options)
    for move, spots in options:
        filled = [line for line in empty if not line.isdisjoint(spots) and rng.random() < 0.5]
        board = after.union(*filled)
        if board.issuperset(spots) and full_lines(board, size) == filled:
            return Undo(move, filled, board.difference(spots))
    return None


def puzzle_of(steps: list[Undo], size: Size, rng: Random) -> Puzzle:
    """The start that the steps lead to. Each set is shuffled, so its order gives nothing away."""
    in_order = Supply(tuple(step.move.shape for step in reversed(steps)))
    dealt = tuple(shape for hand in in_order.sets for shape in rng.sample(hand, len(hand)))
    return Puzzle(size, steps[-1].before, Supply(dealt))
