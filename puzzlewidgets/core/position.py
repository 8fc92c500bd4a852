"""A position: all that the searches, widgets and files need to know about a game in progress."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from inspect import isfunction
from typing import Any, ClassVar, Generic, NoReturn, Self, TypeVar, cast

from puzzlewidgets.core.scene import Piece, Scene, Spot

Move = TypeVar("Move")


@dataclass(frozen=True)
class Gesture:
    """How a player makes a move on screen: a tap, a drag, or placing a piece.

    Attributes
    ----------
    spots : tuple of (row, column)
        For a tap, one spot. For a drag, the spot where it starts and the neighbor that it goes to.
        For a piece from the tray, every spot that it covers, sorted.
    piece : str or None
        The `name` of that piece in the scene's tray.
    clears : tuple of (row, column)
        Cells that the move would clear. They are highlighted before the piece is dropped.
    way : str
        A name for the piece's orientation, if flat turns and flips cannot reach it, as in a
        pyramid.

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> tap = core.Gesture(((0, 2),))
    >>> drag_right = core.Gesture(((0, 2), (0, 3)))
    >>> place_domino = core.Gesture(((0, 0), (0, 1)), piece="domino")
    """

    spots: tuple[Spot, ...]
    piece: str | None = None
    clears: tuple[Spot, ...] = field(default=(), compare=False)
    way: str = field(default="", compare=False)


class _NoGame:
    """Stands in for the `game` that a subclass forgot, to say what is missing."""

    def __get__(self, position: Any, kind: type) -> NoReturn:
        raise AttributeError(f'{kind.__name__} needs game = "...", with the name of its Game.')


class Position(ABC, Generic[Move]):
    """The base class of a game's positions. It holds the rules, and says how a position looks.

    A position never changes, and equal positions have equal hashes. A frozen dataclass gives both.
    A subclass must define `moves`, `play`, `solved`, `__str__`, `scene` and `gesture`.
    A move can be any hashable value whose `str` is one word, since files store that word.

    Attributes
    ----------
    game : str
        The `name` of its Game. Set it on the class.
    solved : bool
        Whether the game is won.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> position = match3.parse("RR.R")
    >>> move = position.moves()[-1]
    >>> print(move, position.play(move), position.play(move).solved)
    r0c3-left .... True
    """

    __slots__ = ()
    game: ClassVar[str] = cast(str, _NoGame())

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if isfunction(vars(cls).get("solved")):  # a method is true, so every puzzle would be won
            raise TypeError(f"{cls.__name__}.solved must be a property; put @property above it.")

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
        """How a player makes this move on screen."""

    def frames(self, move: Move) -> list[Scene]:
        """The scenes that animate a move. The last shows the next position.

        By default there is only that last one. A cell that keeps its id glides between scenes.
        """
        after = self.play(move).scene()
        return [after.marked(self.gesture(move).spots, "move").captioned(f"Play {move}.")]

    def showing_order(self, solution: Sequence[Move]) -> tuple[Sequence[Move], str]:
        """A solution's moves in the order to show them, and any note for the viewer.

        Override it if another order is easier to follow, such as building from the bottom up.
        """
        return solution, ""

    def move_for(self, gesture: Gesture) -> Move:
        """The move that a gesture asks for. If there is none, ValueError tells the player why.

        Override it if several gestures make one move, as when any cell of a piece can be dragged.
        """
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
        """At least this many moves are still needed, which guides A*. Infinite if plainly lost."""
        return 0

    def instructions(self) -> str:
        """The goal and the rules, in two or three sentences, for a screen or a sheet."""
        return ""

    def keywords(self) -> dict[str, Any]:
        """This position's parameters and rules. The explorer sets its controls from them."""
        return {"size": self.scene().size}

    def blank(self) -> Self | None:
        """The same board and rules with nothing on it, from which to enter one's own puzzle."""
        return None

    def spare_pieces(self) -> Sequence[Piece]:
        """Pieces to pick from, in a game whose text lists its pieces by name after the grid."""
        return ()

    def __repr__(self) -> str:
        return f"{self.game}.parse({str(self)!r})"

    def _repr_svg_(self) -> str:
        return self.scene()._repr_svg_()

    def _repr_png_(self) -> Any:
        return self.scene()._repr_png_()

    def _mime_(self) -> tuple[str, str]:
        return self.scene()._mime_()
