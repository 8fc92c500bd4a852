"""A position: all that the searches, widgets and files need to know about a game in progress."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

from puzzlewidgets.core.scene import Piece, Scene, Spot

Move = TypeVar("Move")


@dataclass(frozen=True)
class Gesture:
    """How a hand makes a move.

    One spot is a tap and two are a drag from the first to the second. With a `piece` from the
    tray, the spots are the ones it covers, in sorted order.
    """

    spots: tuple[Spot, ...]
    piece: str | None = None
    clears: tuple[Spot, ...] = field(default=(), compare=False)  # shown as a preview
    # Names the piece's orientation, where turning and flipping it on the page cannot reach that.
    way: str = field(default="", compare=False)


class Position(ABC, Generic[Move]):
    """Subclasses are frozen and hashable. `str(move)` is one word that names a move in files."""

    __slots__ = ()
    game: ClassVar[str]  # the name of its Game

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """The legal moves, in a fixed order."""

    @abstractmethod
    def play(self, move: Move) -> Self:
        """The next position, fully settled. An illegal move raises ValueError."""

    @property
    @abstractmethod
    def solved(self) -> bool:
        """Whether the game is won."""

    @abstractmethod
    def __str__(self) -> str:
        """One line that the game's `parse` reads back."""

    @abstractmethod
    def scene(self) -> Scene:
        """What this position looks like."""

    @abstractmethod
    def gesture(self, move: Move) -> Gesture:
        """How a hand makes this move."""

    def frames(self, move: Move) -> list[Scene]:
        """A move as captioned scenes, ending settled. Cell ids carry on from `scene()`."""
        after = self.play(move).scene()
        return [after.marked(self.gesture(move).spots, "move").captioned(f"Play {move}.")]

    def showing_order(self, solution: Sequence[Move]) -> tuple[Sequence[Move], str]:
        """A solution's moves in the order to show them, and a note if no order is a good one."""
        return solution, ""

    def move_for(self, gesture: Gesture) -> Move:
        """The move that a gesture asks for. If there is none, ValueError tells the player why."""
        for move in self.moves():
            if self.gesture(move) == gesture:
                return move
        if gesture.piece:
            raise ValueError("That piece does not fit there.")
        raise ValueError("The rules do not allow that move.")

    def move_named(self, name: str) -> Move:
        """The legal move that `str` writes as `name`."""
        for move in self.moves():
            if str(move) == name:
                return move
        raise ValueError(f"{name!r} is not a legal move here.")

    def replay(self, solution: str) -> Self:
        """The position after moves given by name, with spaces between them."""
        position = self
        for name in solution.split():
            position = position.play(position.move_named(name))
        return position

    def lower_bound(self) -> float:
        """A number of moves that no win from here can beat; infinite if plainly lost."""
        return 0

    def instructions(self) -> str:
        """The goal and the rules, in two or three sentences, for a screen or a sheet."""
        return ""

    def keywords(self) -> dict[str, Any]:
        """The game's parameters that this position shows for itself, its rules among them."""
        return {"size": self.scene().size}

    def blank(self) -> Self | None:
        """The same board and rules with nothing on it, from which to enter one's own puzzle."""
        return None

    def spare_pieces(self) -> Sequence[Piece]:
        """Pieces to pick from, in a game whose text lists its pieces by name after the grid."""
        return ()

    def __repr__(self) -> str:
        return f"{self.game}.parse({str(self)!r})"

    def _repr_png_(self) -> Any:
        return self.scene()._repr_png_()

    def _mime_(self) -> tuple[str, str]:
        return self.scene()._mime_()
