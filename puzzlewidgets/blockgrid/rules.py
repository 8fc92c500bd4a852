"""The rules of BlockGrid, in plain Python. This file is the truth; the kernel is held to it."""

import math
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self

from puzzlewidgets.blockgrid import scenes
from puzzlewidgets.blockgrid.pieces import shape_text, shapes_for
from puzzlewidgets.core import Gesture, Parameter, Parameters, Piece, Position, Scene, Size, Spot
from puzzlewidgets.core.shapes import Shape, cornered, drawn, shifted, span
from puzzlewidgets.core.text import place
from puzzlewidgets.core.words import shown

GOALS = {"clear": "Empty the board", "place": "Place every piece"}
HAND = Parameter("hand", 3, "Hand", role="rule", span=(1, 5))
GOAL = Parameter("goal", "clear", "Goal", role="rule", options=GOALS)
RULES = Parameters(HAND, GOAL)

MAX_SIDE = 10
MOST_PIECES = 30
PLAYED = "-"  # in text, a piece of the present hand that has been used

Blocks = frozenset[Spot]


class Move(NamedTuple):
    """A BlockGrid move: one piece, and where it goes.

    Attributes
    ----------
    shape : tuple of (int, int)
        The piece's cells, counted from the top left corner of the box around it.
    row, column : int
        Where that corner goes on the board.

    Examples
    --------
    >>> from puzzlewidgets import blockgrid
    >>> print(blockgrid.Move(((0, 0), (0, 1)), row=4, column=1))
    r4c1:##
    """

    shape: Shape
    row: int
    column: int

    @property
    def spots(self) -> Shape:
        return shifted(self.shape, self.row, self.column)

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}:{shape_text(self.shape)}"


Moves = tuple[Move, ...]


class Odds(NamedTuple):
    """How a puzzle's first moves fare."""

    legal: int
    winning: list[Move]  # those after which a win remains
    chance: float  # that choosing evenly among the legal moves wins


class Supply(NamedTuple):
    """The pieces still to play, in the order that they are dealt."""

    pieces: tuple[Shape, ...]
    played: int = 0  # how many of the present hand are gone
    deal: int = HAND.default  # how many make a hand

    @property
    def hand(self) -> tuple[Shape, ...]:
        return self.pieces[: self.deal - self.played]

    @property
    def hands(self) -> list[tuple[Shape, ...]]:
        """The hand, then each hand that waits behind it."""
        pieces, deal = self.pieces, self.deal
        waiting = [pieces[i : i + deal] for i in range(len(self.hand), len(pieces), deal)]
        return [self.hand, *waiting] if pieces else []

    @property
    def sets(self) -> list[tuple[Shape, ...]]:
        """Another name for `hands`, which released programs use."""
        return self.hands

    def without(self, shape: Shape) -> "Supply":
        i = self.pieces.index(shape)
        return Supply.of(self.pieces[:i] + self.pieces[i + 1 :], self.played + 1, self.deal)

    @classmethod
    def of(cls, pieces: tuple[Shape, ...], played: int, deal: int) -> "Supply":
        """How much of a hand is played matters only while another waits behind it."""
        played %= deal
        return cls(pieces, played if played + len(pieces) > deal else 0, deal)


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle(Position[Move]):
    """A BlockGrid position. Make one with `parse` or `generate`.

    A puzzle never changes: `play` returns a new one. `core.Position` lists its other methods.

    Attributes
    ----------
    size : (int, int)
        The rows and columns of the board.
    blocks : frozenset of (int, int)
        The filled cells.
    supply : Supply
        The pieces still to play. `supply.hand` holds those on offer now, and `pieces` all of them.
    goal : {"clear", "place"}
        Whether the board must end empty, or placing every piece is enough.

    Examples
    --------
    >>> from puzzlewidgets import blockgrid
    >>> puzzle = blockgrid.parse("##./.../... #")
    >>> len(puzzle.moves()), puzzle.replay("r0c2:#").solved
    (7, True)
    """

    size: Size
    blocks: Blocks
    supply: Supply
    goal: str = GOAL.default

    game = "blockgrid"

    @property
    def pieces(self) -> tuple[Shape, ...]:
        return self.supply.pieces

    @property
    def hand(self) -> int:
        """How many pieces are dealt at a time."""
        return self.supply.deal

    @property
    def solved(self) -> bool:
        return not self.pieces and (self.goal == "place" or not self.blocks)

    def moves(self) -> list[Move]:
        """Each shape in the hand at each place where it fits. Equal pieces give one move."""
        return [
            move
            for shape in dict.fromkeys(self.supply.hand)
            for move, spots in places(shape, self.size).items()
            if self.blocks.isdisjoint(spots)
        ]

    def play(self, move: Move) -> Self:
        filled = self.blocks.union(self._covered(move))
        blocks = filled.difference(*full_lines(filled, self.size))
        return replace(self, blocks=blocks, supply=self.supply.without(move[0]))

    def _covered(self, move: Move) -> Shape:
        if not isinstance(move, tuple) or len(move) != 3:
            raise ValueError(
                f"{shown(move)} is not a move; take one from puzzle.moves(), "
                "or give its name to puzzle.replay."
            )
        if move[0] not in self.supply.hand:
            raise ValueError("That piece is not in the hand.")
        spots = places(move[0], self.size).get(move)
        if spots is None:
            raise ValueError("That piece would stick out of the board.")
        if taken := self.blocks.intersection(spots):
            raise ValueError(f"That piece would overlap the block at {place(min(taken))}.")
        return spots

    def lower_bound(self) -> float:
        return len(self.pieces) if self.pieces or self.solved else math.inf

    def __str__(self) -> str:
        used = [PLAYED] * self.supply.played
        words = drawn(self.blocks, self.size), *used, *map(shape_text, self.pieces)
        return " ".join(words) + RULES.rule_words(self.keywords())

    def gesture(self, move: Move) -> Gesture:
        cleared = full_lines(self.blocks.union(move.spots), self.size)
        return Gesture(move.spots, shape_text(move.shape), tuple(sorted(set().union(*cleared))))

    def move_for(self, gesture: Gesture) -> Move:
        rows, columns = zip(*gesture.spots, strict=True)
        move = Move(cornered(gesture.spots), min(rows), min(columns))
        self._covered(move)
        return move

    def scene(self) -> Scene:
        return scenes.scene_of(self.size, self.blocks, self.pieces, len(self.supply.hand))

    def frames(self, move: Move) -> list[Scene]:
        after = self.play(move)
        full = full_lines(self.blocks.union(move.spots), self.size)
        named = {line: lines(self.size)[line] for line in full}
        return scenes.frames_of(self.scene(), move.spots, named, after.scene(), after.solved)

    def instructions(self) -> str:
        goal = " and leave the board empty" if self.goal == "clear" else ""
        order = f"{self.hand} at a time, to play in any order" if self.hand > 1 else "one at a time"
        return (
            f"Place every piece{goal}. Full rows and columns clear, and nothing falls. "
            f"Pieces never turn, and come {order}."
        )

    def keywords(self) -> dict[str, Any]:
        return {"pieces": len(self.pieces), "size": self.size, "hand": self.hand, "goal": self.goal}

    def blank(self) -> Self:
        return replace(self, blocks=frozenset(), supply=Supply((), 0, self.hand))

    def spare_pieces(self) -> list[Piece]:
        return [scenes.piece_of(shape) for shape in shapes_for("all", self.size)]


@lru_cache(maxsize=1024)
def places(shape: Shape, size: Size) -> dict[Move, Shape]:
    """Each move of a shape on an empty board, and the spots that it covers."""
    height, width = span(shape)
    rows = range(size[0] - height + 1)
    columns = range(size[1] - width + 1)
    moves = [Move(shape, row, column) for row in rows for column in columns]
    return {move: move.spots for move in moves}


@cache
def lines(size: Size) -> dict[Blocks, str]:
    """The spots of every row and column, and its name."""
    rows, columns = map(range, size)
    across = {frozenset((r, c) for c in columns): f"row {r}" for r in rows}
    return across | {frozenset((r, c) for r in rows): f"column {c}" for c in columns}


def full_lines(blocks: Blocks, size: Size) -> list[Blocks]:
    return [line for line in lines(size) if line <= blocks]
