"""What a position looks like. Games describe scenes; widgets and pictures draw them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

Spot = tuple[int, int]  # (row, column); row 0 is the top
Size = tuple[int, int]  # (rows, columns)
MarkKind = Literal["move", "clear", "hint", "problem"]


class Look(NamedTuple):
    """How one kind of block is drawn.

    Attributes
    ----------
    color : str
        "#rrggbb", or one of red, blue, green, yellow, purple, orange, cyan, magenta, white, black,
        lime, brown, grey, teal, pink, olive, navy, sand and wine.
    symbol : str
        A character drawn on the block, which tells it apart without color.
    name : str
        What a screen reader calls it.

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> lamp = core.Look("yellow", "★", "lit lamp")
    """

    color: str
    symbol: str = ""
    name: str = "block"


class Cell(NamedTuple):
    """One filled cell of a scene. A piece of several cells has a Cell for each.

    Attributes
    ----------
    id : str
        A name that no other cell of the scene has. If the next scene has it at another spot, the
        cell glides there.
    spot : (row, column)
        Where it is. Row 0 is the top.
    look : Look
        How it is drawn.

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> cell = core.Cell("lamp 3", (0, 3), core.Look("yellow"))
    """

    id: str
    spot: Spot
    look: Look


class Mark(NamedTuple):
    """A highlight on one spot of a scene, whether that is filled or empty.

    Attributes
    ----------
    spot : (row, column)
        Where it is.
    kind : {"move", "clear", "hint", "problem"}
        What it points out, which sets its color.
    text : str
        A few characters to write there.

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> mark = core.Mark((0, 3), "hint", "1")
    """

    spot: Spot
    kind: MarkKind
    text: str = ""


class Piece(NamedTuple):
    """A piece in the tray beside the board, for the player to place.

    Attributes
    ----------
    name : str
        What a `Gesture` calls it. Equal pieces may share a name.
    spots : tuple of (row, column)
        Its cells, counted from the top left corner of the box around it.
    look : Look
        How it is drawn.
    turns : bool
        Whether the player may turn and flip it.
    ready : bool
        False shows it as a piece that cannot be played yet.

    Examples
    --------
    >>> from puzzlewidgets import core
    >>> domino = core.Piece("domino", ((0, 0), (0, 1)), core.Look("blue"), turns=True)
    """

    name: str
    spots: tuple[Spot, ...]
    look: Look
    turns: bool = False
    ready: bool = True


@dataclass(frozen=True)
class Scene:
    """One picture of a game: a position, or a moment in the middle of a move.

    The widgets, PDFs and GIFs all draw scenes, so a game needs no drawing code.

    Attributes
    ----------
    size : (int, int)
        The rows and columns of the grid.
    cells : tuple of Cell
        The filled cells.
    tray : tuple of Piece
        The pieces beside the board.
    marks : tuple of Mark
        The highlights.
    holes : tuple of (row, column)
        Spots that lie outside the board.
    style : {"blocks", "beads"}
        With "beads", neighboring cells of the same look are joined, so that they show as one piece.
    caption : str
        The words under the picture.
    labels : tuple of (spot, str)
        Headings, each of which starts above its spot.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import core
    >>> scene = core.Scene((1, 5), (core.Cell("lamp 3", (0, 3), core.Look("yellow")),))
    >>> ax = pw.draw(scene)
    """

    size: Size
    cells: tuple[Cell, ...] = ()
    tray: tuple[Piece, ...] = ()
    marks: tuple[Mark, ...] = ()
    holes: tuple[Spot, ...] = ()
    style: Literal["blocks", "beads"] = "blocks"
    caption: str = ""
    labels: tuple[tuple[Spot, str], ...] = ()

    def marked(self, spots: Iterable[Spot], kind: MarkKind) -> "Scene":
        return replace(self, marks=self.marks + tuple(Mark(spot, kind) for spot in sorted(spots)))

    def captioned(self, caption: str) -> "Scene":
        return replace(self, caption=caption)

    def __repr__(self) -> str:
        return f"<Scene {self.size[0]}×{self.size[1]} {self.caption!r}>"

    def _picture(self) -> Any:
        # Jupyter asks the object itself for its picture, so this import points upwards.
        from puzzlewidgets.drawing.notebook import Picture

        return Picture.of([self])

    def _repr_svg_(self) -> str:
        return self._picture()._repr_svg_()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        return self._picture()._repr_png_()

    def _mime_(self) -> tuple[str, str]:
        return self._picture()._mime_()
