"""What a readable search yields: a step, and the node of the search tree that it was done to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from puzzlewidgets.core.position import Position

NODE_BYTES = 450  # Python's objects for a node and its place in the visited set, roughly


class Step(Enum):
    EXPAND = auto()  # taken from the frontier, to try its moves
    ADD = auto()  # new, and put on the frontier
    DUPLICATE = auto()  # seen before, and dropped
    CUT = auto()  # cannot win within the limit, and dropped
    SKIP = auto()  # taken from the frontier and dropped: a shorter way to it has turned up
    WIN = auto()
    RESTART = auto()  # the search forgets everything and begins again


@dataclass(eq=False, slots=True)
class Node:
    """A position, and the way that the search came to it."""

    position: Position
    parent: "Node | None" = None
    move: Any = None
    depth: int = 0
    priority: tuple[float, ...] = ()  # in a heap, the lowest leaves first

    def children(self) -> Iterator["Node"]:
        for move in self.position.moves():
            yield Node(self.position.play(move), self, move, self.depth + 1)

    def path(self) -> tuple[Any, ...]:
        """The moves from the start to here."""
        node = self
        moves = []
        while node.parent:
            moves.append(node.move)
            node = node.parent
        return tuple(reversed(moves))


Steps = Iterator[tuple[Step, Node]]
Heuristic = Callable[[Any], float]  # guesses the moves that a position still needs
