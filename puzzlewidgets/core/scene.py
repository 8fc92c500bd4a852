"""What a position looks like. Games describe scenes; the browser and matplotlib draw them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Spot = tuple[int, int]  # (row, column); row 0 is the top
Size = tuple[int, int]  # (rows, columns)
MarkKind = Literal["move", "clear", "hint", "problem"]


class Look(NamedTuple):
    """How one kind of block is drawn, and what a screen reader calls it."""

    color: str  # a name in drawing.palette, or "#rrggbb"
    symbol: str = ""
    name: str = "block"


class Cell(NamedTuple):
    """A block on the board. It glides when its `id` turns up elsewhere in the next scene."""

    id: str
    spot: Spot
    look: Look


class Mark(NamedTuple):
    """A highlight on a spot, filled or not, with a few characters of text if wanted."""

    spot: Spot
    kind: MarkKind
    text: str = ""


class Piece(NamedTuple):
    """A piece in the tray beside the board."""

    name: str  # what a Gesture calls it; equal pieces may share a name
    spots: tuple[Spot, ...]  # pushed up against row 0 and column 0
    look: Look
    turns: bool = False  # the player may turn and flip it
    ready: bool = True  # False while it waits to be dealt


@dataclass(frozen=True)
class Scene:
    """One picture of a game: a settled position, or a moment in the middle of a move."""

    size: Size
    cells: tuple[Cell, ...] = ()
    tray: tuple[Piece, ...] = ()
    marks: tuple[Mark, ...] = ()
    holes: tuple[Spot, ...] = ()  # spots that lie outside the board
    style: Literal["blocks", "beads"] = "blocks"  # neighbouring beads of one look are linked
    caption: str = ""
    labels: tuple[tuple[Spot, str], ...] = ()  # headings, each above a spot and running right

    def marked(self, spots: Iterable[Spot], kind: MarkKind) -> "Scene":
        return replace(self, marks=self.marks + tuple(Mark(spot, kind) for spot in sorted(spots)))

    def captioned(self, caption: str) -> "Scene":
        return replace(self, caption=caption)

    def __repr__(self) -> str:
        return f"<Scene {self.size[0]}×{self.size[1]} {self.caption!r}>"

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        # Jupyter asks the object itself for its picture, so these imports point upwards.
        from puzzlewidgets.drawing.pictures import picture_for_any_theme

        return picture_for_any_theme([self])

    def _mime_(self) -> tuple[str, str]:
        # marimo asks this first. It fails on a `_repr_png_` that also gives a size.
        from puzzlewidgets.drawing.pictures import image_tag

        return "text/html", image_tag(*self._repr_png_(), self.caption or "A board")
