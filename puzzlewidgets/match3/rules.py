"""The rules of match-3, in plain Python. This file is the truth; the kernel is held to it.

A board is kept as stacks: one string for each column, read from the floor up. So
("RB", "", "R") has a blue block on a red one, an empty column, and a red block.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple, Self

from puzzlewidgets.core import Gesture, Position, Scene, Size, Spot
from puzzlewidgets.core.subclass import plays_as
from puzzlewidgets.core.text import EMPTY, place
from puzzlewidgets.core.words import shown
from puzzlewidgets.match3 import scenes
from puzzlewidgets.match3.bound import moves_needed
from puzzlewidgets.match3.parameters import NUMBERS, PARAMETERS
from puzzlewidgets.match3.scenes import Slot

LEFT, UP, RIGHT = -1, 0, 1  # by how many columns a move goes
MAX_SIDE = 30
DIRECTIONS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}

Stacks = tuple[str, ...]


class Move(NamedTuple):
    """One block's move. Its name, such as "r4c1-right", is what `str` gives.

    Attributes
    ----------
    row, column : int
        Where the block is. Both count from 0, and row 0 is the top.
    step : int
        -1 for left, 1 for right, or 0 for up, which needs the rule `vertical`.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> print(match3.Move(row=4, column=1, step=1))
    r4c1-right
    """

    row: int
    column: int
    step: int

    @property
    def direction(self) -> str:
        if self.step == LEFT:
            return "left"
        return "up" if self.step == UP else "right"

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}-{self.direction}"


Moves = tuple[Move, ...]


class Phase(NamedTuple):
    """A moment within a move. Blocks may hang above EMPTY slots."""

    kind: str  # "move", "fall", "match" or "clear"
    stacks: Stacks
    slots: tuple[Slot, ...] = ()  # the two that a move trades, or those in a run


@dataclass(frozen=True, slots=True, repr=False)
class Board(Position[Move]):
    """A match-3 position. Make one with `parse`, `generate` or `random_board`.

    A board never changes: `play` returns a new one. `core.Position` lists its other methods.

    Attributes
    ----------
    stacks : tuple of str
        The letters of each column's blocks, from the floor up.
    rows : int
        The height of the grid.
    vertical : bool
        Whether a block may also swap with the one above it.
    run : int
        How many blocks of one color it takes to clear: 3, 4 or 5.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> board = match3.parse("RR.R")
    >>> [str(move) for move in board.moves()]
    ['r0c1-right', 'r0c3-left']
    >>> board.replay("r0c3-left").solved
    True
    """

    stacks: Stacks
    rows: int
    _: KW_ONLY
    vertical: bool = False
    run: int = 3

    game = "match3"

    @property
    def size(self) -> Size:
        return self.rows, len(self.stacks)

    @property
    def solved(self) -> bool:
        return not any(self.stacks)

    def moves(self) -> list[Move]:
        """Every slide and swap. A swap is listed once, as a block going right or up."""
        moves = []
        for column, stack in enumerate(self.stacks):
            for level, color in enumerate(stack):
                row = self.rows - 1 - level
                if column > 0 and block(self.stacks, column - 1, level) == EMPTY:
                    moves.append(Move(row, column, LEFT))
                if column + 1 < len(self.stacks) and block(self.stacks, column + 1, level) != color:
                    moves.append(Move(row, column, RIGHT))
                if self.vertical and block(self.stacks, column, level + 1) not in (EMPTY, color):
                    moves.append(Move(row, column, UP))
        return moves

    def play(self, move: Move) -> Self:
        *_, last = self._phases(move)
        return replace(self, stacks=last.stacks)

    def _phases(self, move: Move) -> Iterator[Phase]:
        slots = self._traded(move)
        moved = exchange(self.stacks, *slots)
        yield Phase("move", moved, slots)
        yield from settling(moved, self.run)

    def _traded(self, move: Move) -> tuple[Slot, Slot]:
        """The slots that a move leaves and enters. If it is illegal, ValueError says why."""
        try:
            row, column, step = move
            level = self.rows - 1 - row
            color = block(self.stacks, column, level)
        except (TypeError, ValueError):
            raise ValueError(
                f"{shown(move)} is not a move; take one from board.moves(), "
                "or give its name to board.replay."
            ) from None
        if step not in ((LEFT, RIGHT, UP) if self.vertical else (LEFT, RIGHT)):
            raise ValueError(self._reach())
        target = (column, level + 1) if step == UP else (column + step, level)
        if color == EMPTY:
            raise ValueError(f"There is no block at {place((row, column))}.")
        if not 0 <= column + step < len(self.stacks):
            raise ValueError(f"The block at {place((row, column))} cannot leave the board.")
        if block(self.stacks, *target) == color:
            raise ValueError("Swapping two blocks of the same color would change nothing.")
        if step == UP and block(self.stacks, *target) == EMPTY:
            raise ValueError("A block cannot move up into an empty cell.")
        return (column, level), target

    def _reach(self) -> str:
        if self.vertical:
            return "A block moves one cell left or right, or swaps up or down."
        return "A block moves one cell left or right."

    def lower_bound(self) -> float:
        return moves_needed(self.stacks, self.run) if plays_as(self, Board) else 0

    def spot(self, slot: Slot) -> Spot:
        return self.rows - 1 - slot[1], slot[0]

    def __str__(self) -> str:
        cells = "".join([stack.ljust(self.rows, EMPTY) for stack in self.stacks])
        lines = [cells[level :: self.rows] for level in reversed(range(self.rows))]
        words = PARAMETERS.rule_words({"vertical": self.vertical, "run": self.run})
        return "/".join(lines) + words

    def gesture(self, move: Move) -> Gesture:
        row, column, step = move
        target = (row - 1, column) if step == UP else (row, column + step)
        return Gesture(((row, column), target))

    def move_for(self, gesture: Gesture) -> Move:
        """A swap may be made from either of its blocks."""
        moves = self.moves()
        back = Gesture(gesture.spots[::-1])
        for move in moves:
            if self.gesture(move) == gesture:
                return move
        if len(gesture.spots) == 2:
            (row, column), (to_row, to_column) = gesture.spots
            if block(self.stacks, column, self.rows - 1 - row) == EMPTY:
                raise ValueError(f"There is no block at {place((row, column))}.")
            for move in moves:
                if self.gesture(move) == back:
                    return move
            if abs(row - to_row) + abs(column - to_column) == 1 and to_row < self.rows:
                self._traded(Move(max(row, to_row), column, to_column - column))  # it says why not
        raise ValueError(self._reach())

    def move_named(self, name: str) -> Move:
        """A swap may be named for either of its blocks: "r1c2-left" is "r1c1-right"."""
        try:
            return Position.move_named(self, name)
        except ValueError as error:
            found = re.fullmatch(r"r(\d{1,2})c(\d{1,2})-(left|right|up|down)", name)
            if not found:
                raise ValueError(f"{error} A move is named like r4c1-right.") from None
        row, column = int(found[1]), int(found[2])
        down, across = DIRECTIONS[found[3]]
        try:
            return self.move_for(Gesture(((row, column), (row + down, column + across))))
        except ValueError as error:
            raise ValueError(f"{name!r} is not a legal move here. {error}") from None

    def scene(self) -> Scene:
        return scenes.still(self.stacks, self.rows)

    def frames(self, move: Move) -> list[Scene]:
        if type(self).play is not Board.play:  # a subclass, whose phases are unknown
            return Position.frames(self, move)
        return scenes.captioned(self.stacks, self.rows, self._phases(move))

    def instructions(self) -> str:
        swap = "any neighbour, even above or below" if self.vertical else "the block beside it"
        return (
            f"Clear the board. Slide a block one cell left or right, or swap it with {swap}. "
            f"Blocks fall, and {NUMBERS[self.run]} or more of one color in a row or column clear."
        )

    def keywords(self) -> dict[str, Any]:
        blocks = "".join(self.stacks)
        shape = {"blocks": len(blocks), "colors": len(set(blocks)), "size": self.size}
        return shape | {"vertical": self.vertical, "run": self.run}

    def blank(self) -> Self:
        return replace(self, stacks=("",) * len(self.stacks))


def block(stacks: Sequence[str], column: int, level: int) -> str:
    """The color in a slot, or EMPTY."""
    inside = 0 <= column < len(stacks) and 0 <= level < len(stacks[column])
    return stacks[column][level] if inside else EMPTY


def exchange(stacks: Stacks, one: Slot, other: Slot) -> Stacks:
    """Trade what two slots hold. With an empty one, that is a slide."""
    changed = list(stacks)
    for (column, level), source in (one, other), (other, one):
        stack = changed[column].ljust(level + 1, EMPTY)
        changed[column] = stack[:level] + block(stacks, *source) + stack[level + 1 :]
    return tuple(stack.rstrip(EMPTY) for stack in changed)


def settling(stacks: Stacks, run: int = 3) -> Iterator[Phase]:
    """Blocks fall, then every run clears at once, until nothing changes."""
    while True:
        fallen = fall(stacks)
        if fallen != stacks:
            yield Phase("fall", fallen)
        matched = runs(fallen, run)
        if not matched:
            return
        yield Phase("match", fallen, tuple(matched))
        stacks = remove(fallen, matched)
        yield Phase("clear", stacks)


def settle(stacks: Stacks, run: int = 3) -> Stacks:
    for phase in settling(stacks, run):
        stacks = phase.stacks
    return stacks


def fall(stacks: Stacks) -> Stacks:
    return tuple(stack.replace(EMPTY, "") for stack in stacks)


def runs(stacks: Sequence[str], run: int = 3) -> set[Slot]:
    """Every block in a run: `run` or more of one color side by side, across or down."""
    found: set[Slot] = set()
    for column, stack in enumerate(stacks):
        for level, color in enumerate(stack):
            if stack.startswith(color * run, level):
                found.update((column, level + i) for i in range(run))
            length = 1
            while block(stacks, column + length, level) == color:
                length += 1
            if length >= run:
                found.update((column + i, level) for i in range(length))
    return found


def remove(stacks: Stacks, slots: set[Slot]) -> Stacks:
    remaining = []
    for column, stack in enumerate(stacks):
        cells = [EMPTY if (column, level) in slots else color for level, color in enumerate(stack)]
        remaining.append("".join(cells).rstrip(EMPTY))
    return tuple(remaining)
