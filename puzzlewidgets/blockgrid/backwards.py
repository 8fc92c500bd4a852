"""Build a puzzle backwards from the empty board, so that it is solvable by construction."""

from dataclasses import replace
from random import Random
from typing import NamedTuple, cast

from puzzlewidgets.blockgrid.pieces import look_of
from puzzlewidgets.blockgrid.rules import Blocks, Move, Puzzle, Supply, full_lines, lines, places
from puzzlewidgets.core import Result, Size
from puzzlewidgets.core.frames import Frame, opening
from puzzlewidgets.core.shapes import Shape
from puzzlewidgets.core.words import listed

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
        step = next(filter(None, tries), None)
        if step is None:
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


def puzzle_of(steps: list[Undo], end: Puzzle, rng: Random) -> Puzzle:
    """The start that the steps lead to. Each hand is shuffled, so its order gives no hint."""
    in_order = Supply(tuple(step.move.shape for step in reversed(steps)), 0, end.hand)
    dealt = tuple(shape for hand in in_order.hands for shape in rng.sample(hand, len(hand)))
    return replace(end, blocks=steps[-1].before, supply=Supply(dealt, 0, end.hand))


def steps_of(win: Result) -> list[Undo]:
    """A solution, read backwards, is a build."""
    return [
        Undo(move, full_lines(at.blocks.union(move.spots), at.size), at.blocks)
        for at, move in zip(cast(list[Puzzle], win.positions), win.moves, strict=False)
    ][::-1]


def frames_of(steps: list[Undo], end: Puzzle) -> list[Frame]:
    """A build from its `end`, the won position, as frames for a Stepper."""
    at = end
    last = "every piece is placed" if end.blocks else "the board is empty"
    frames = [opening(at, f"Begin at the end: {last}.")]
    for number, (move, filled, before) in enumerate(steps, 1):
        name = look_of(move.shape).name
        whole_board = replace(at, blocks=at.blocks.union(*filled)).scene()
        if filled:
            names = listed([lines(at.size)[line] for line in filled])
            caption = f"Refill {names}, which the {name} cleared."
        else:
            caption = f"The {name} cleared nothing here."
        scene = whole_board.marked(move.spots, "move").captioned(caption)
        frames.append(Frame(scene, at, number))
        at = replace(at, blocks=before, supply=Supply((move.shape, *at.pieces), 0, at.hand))
        frames.append(Frame(at.scene().captioned(f"Take the {name} out."), at, number))
    return frames
