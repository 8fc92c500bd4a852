"""The rules of match-3, in plain Python. This file is the truth; the kernel is held to it.

A board is kept as stacks: one string for each column, read from the floor up. So
("RB", "", "R") has a blue block on a red one, an empty column, and a red block.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from puzzlewidgets.core import Gesture, Position, Scene, Size, Spot
from puzzlewidgets.core.text import EMPTY, place
from puzzlewidgets.match3.bound import moves_needed

LEFT, RIGHT = -1, 1
MAX_SIDE = 30

Stacks = tuple[str, ...]
Slot = tuple[int, int]  # (column, level); level 0 is the floor


class Move(NamedTuple):
    """The block at (row, column) goes one step LEFT (-1) or RIGHT (1)."""

    row: int
    column: int
    step: int

    @property
    def direction(self) -> str:
        return "left" if self.step == LEFT else "right"

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}-{self.direction}"


@dataclass(frozen=True, slots=True, repr=False)
class Board(Position[Move]):
    """A settled board: nothing floats and no run stands. Make one with `parse`."""

    stacks: Stacks
    rows: int

    game = "match3"

    @property
    def size(self) -> Size:
        return self.rows, len(self.stacks)

    @property
    def solved(self) -> bool:
        return not any(self.stacks)

    def moves(self) -> list[Move]:
        """Every slide and swap. A swap is listed once, as its left block going right."""
        moves = []
        for column, stack in enumerate(self.stacks):
            for level, color in enumerate(stack):
                row = self.rows - 1 - level
                if column > 0 and block(self.stacks, column - 1, level) == EMPTY:
                    moves.append(Move(row, column, LEFT))
                if column + 1 < len(self.stacks) and block(self.stacks, column + 1, level) != color:
                    moves.append(Move(row, column, RIGHT))
        return moves

    def play(self, move: Move) -> "Board":
        row, column, step = self._legal(move)
        moved = exchange(self.stacks, column, column + step, self.rows - 1 - row)
        return Board(settle(moved), self.rows)

    def _legal(self, move: Move) -> Move:
        try:
            row, column, step = move
            level = self.rows - 1 - row
            color = block(self.stacks, column, level)
        except (TypeError, ValueError):
            raise ValueError(f"{move!r} is not a move. Take one from board.moves().") from None
        if step not in (LEFT, RIGHT):
            raise ValueError("A block moves one cell left or right.")
        if color == EMPTY:
            raise ValueError(f"There is no block at {place((row, column))}.")
        if not 0 <= column + step < len(self.stacks):
            raise ValueError(f"The block at {place((row, column))} cannot leave the board.")
        if block(self.stacks, column + step, level) == color:
            raise ValueError("Blocks of the same color do not swap.")
        return move

    def lower_bound(self) -> float:
        return moves_needed(self.stacks)

    def spot(self, slot: Slot) -> Spot:
        return self.rows - 1 - slot[1], slot[0]

    def __str__(self) -> str:
        columns = [stack.ljust(self.rows, EMPTY)[::-1] for stack in self.stacks]
        return "/".join(map("".join, zip(*columns, strict=True)))

    def gesture(self, move: Move) -> Gesture:
        return Gesture(((move.row, move.column), (move.row, move.column + move.step)))

    def move_for(self, gesture: Gesture) -> Move:
        if len(gesture.spots) != 2 or gesture.spots[0][0] != gesture.spots[1][0]:
            raise ValueError("A block moves one cell left or right.")
        (row, column), (_, target) = gesture.spots
        move = self._legal(Move(row, column, target - column))
        return move if move in self.moves() else Move(row, target, RIGHT)

    def scene(self) -> Scene:
        from puzzlewidgets.match3.scenes import scene_of

        return scene_of(self)

    def frames(self, move: Move) -> list[Scene]:
        from puzzlewidgets.match3.scenes import frames_of

        return frames_of(self, Move(*self._legal(move)))


def block(stacks: Sequence[str], column: int, level: int) -> str:
    """The color in a slot, or EMPTY."""
    inside = 0 <= column < len(stacks) and 0 <= level < len(stacks[column])
    return stacks[column][level] if inside else EMPTY


def exchange(stacks: Stacks, one: int, other: int, level: int) -> Stacks:
    """Trade what two columns hold at one level. With an empty cell, that is a slide."""
    changed = list(stacks)
    for column, source in (one, other), (other, one):
        stack = stacks[column].ljust(level + 1, EMPTY)
        changed[column] = stack[:level] + block(stacks, source, level) + stack[level + 1 :]
    return tuple(changed)


def settle(stacks: Stacks) -> Stacks:
    """Blocks fall, then every run clears at once, until nothing changes."""
    stacks = fall(stacks)
    while matched := runs(stacks):
        stacks = fall(remove(stacks, matched))
    return stacks


def fall(stacks: Stacks) -> Stacks:
    return tuple(stack.replace(EMPTY, "") for stack in stacks)


def runs(stacks: Sequence[str]) -> set[Slot]:
    """Every block in a line of three or more of one color, upright or level."""
    found: set[Slot] = set()
    for column, stack in enumerate(stacks):
        for level, color in enumerate(stack):
            if stack[level : level + 3] == color * 3:
                found.update((column, level + i) for i in range(3))
            if color == block(stacks, column + 1, level) == block(stacks, column + 2, level):
                found.update((column + i, level) for i in range(3))
    return found


def remove(stacks: Stacks, slots: set[Slot]) -> Stacks:
    return tuple(
        "".join(EMPTY if (column, level) in slots else color for level, color in enumerate(stack))
        for column, stack in enumerate(stacks)
    )
