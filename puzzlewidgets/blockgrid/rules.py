"""The rules of BlockGrid, in plain Python. This file is the truth; the kernel is held to it."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from puzzlewidgets.core import Gesture, Position, Scene, Size, Spot
from puzzlewidgets.core.shapes import Shape, cornered, drawn, shifted, span
from puzzlewidgets.core.text import place

DEAL = 3  # pieces in a set
MAX_SIDE = 10
MOST_PIECES = 30
PLAYED = "-"  # in text, a piece of the present set that has been used

Blocks = frozenset[Spot]


@lru_cache(maxsize=1024)
def shape_text(shape: Shape) -> str:
    return drawn(shape, span(shape))


class Move(NamedTuple):
    """A shape, and where the top left corner of its bounding box goes."""

    shape: Shape
    row: int
    column: int

    @property
    def spots(self) -> Shape:
        return shifted(self.shape, self.row, self.column)

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}:{shape_text(self.shape)}"


class Supply(NamedTuple):
    """The pieces still to play, in the order that they are dealt."""

    pieces: tuple[Shape, ...]
    played: int = 0  # how many of the present set are gone

    @property
    def hand(self) -> tuple[Shape, ...]:
        return self.pieces[: DEAL - self.played]

    @property
    def sets(self) -> list[tuple[Shape, ...]]:
        """The hand, then each set that waits behind it."""
        waiting = range(len(self.hand), len(self.pieces), DEAL)
        return [self.hand, *(self.pieces[i : i + DEAL] for i in waiting)] if self.pieces else []

    def without(self, shape: Shape) -> "Supply":
        i = self.pieces.index(shape)
        return Supply.of(self.pieces[:i] + self.pieces[i + 1 :], self.played + 1)

    @classmethod
    def of(cls, pieces: tuple[Shape, ...], played: int) -> "Supply":
        """A set's place matters only while another waits behind it."""
        return cls(pieces, played % DEAL if played + len(pieces) > DEAL else 0)


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle(Position[Move]):
    """A board with no full line, and its pieces. Make one with `parse` or `generate`."""

    size: Size
    blocks: Blocks
    supply: Supply

    game = "blockgrid"

    @property
    def pieces(self) -> tuple[Shape, ...]:
        return self.supply.pieces

    @property
    def solved(self) -> bool:
        return not self.blocks and not self.pieces

    def moves(self) -> list[Move]:
        """Each shape in the hand at each place where it fits. Equal pieces give one move."""
        return [
            move
            for shape in dict.fromkeys(self.supply.hand)
            for move, spots in places(shape, self.size).items()
            if self.blocks.isdisjoint(spots)
        ]

    def play(self, move: Move) -> "Puzzle":
        filled = self.blocks.union(self._covered(move))
        cleared = full_lines(filled, self.size)
        return Puzzle(self.size, filled.difference(*cleared), self.supply.without(move[0]))

    def _covered(self, move: Move) -> Shape:
        if not isinstance(move, tuple) or len(move) != 3:
            raise ValueError(f"{move!r} is not a move. Take one from puzzle.moves().")
        if move[0] not in self.supply.hand:
            raise ValueError("That piece is not in the hand.")
        if (spots := places(move[0], self.size).get(move)) is None:
            raise ValueError("That piece would stick out of the board.")
        if taken := self.blocks.intersection(spots):
            raise ValueError(f"That piece would overlap the block at {place(min(taken))}.")
        return spots

    def lower_bound(self) -> float:
        return math.inf if self.blocks and not self.pieces else len(self.pieces)

    def __str__(self) -> str:
        used = [PLAYED] * self.supply.played
        return " ".join([drawn(self.blocks, self.size), *used, *map(shape_text, self.pieces)])

    def gesture(self, move: Move) -> Gesture:
        cleared = full_lines(self.blocks.union(move.spots), self.size)
        return Gesture(move.spots, shape_text(move.shape), tuple(sorted(set().union(*cleared))))

    def move_for(self, gesture: Gesture) -> Move:
        rows, columns = zip(*gesture.spots, strict=True)
        move = Move(cornered(gesture.spots), min(rows), min(columns))
        self._covered(move)
        return move

    def scene(self) -> Scene:
        from puzzlewidgets.blockgrid.scenes import scene_of

        return scene_of(self)

    def frames(self, move: Move) -> list[Scene]:
        from puzzlewidgets.blockgrid.scenes import frames_of

        return frames_of(self, move)


@lru_cache(maxsize=1024)
def places(shape: Shape, size: Size) -> dict[Move, Shape]:
    """Each move of a shape on an empty board, and the spots that it covers."""
    rows, columns = (range(side - reach + 1) for side, reach in zip(size, span(shape), strict=True))
    return {(move := Move(shape, row, column)): move.spots for row in rows for column in columns}


@cache
def lines(size: Size) -> dict[Blocks, str]:
    """The spots of every row and column, and its name."""
    rows, columns = map(range, size)
    across = {frozenset((r, c) for c in columns): f"row {r}" for r in rows}
    return across | {frozenset((r, c) for r in rows): f"column {c}" for c in columns}


def full_lines(blocks: Blocks, size: Size) -> list[Blocks]:
    return [line for line in lines(size) if line <= blocks]
