"""The rules of Kanoodle, in plain Python. This file is the truth; the kernel is held to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, reduce
from typing import Any, NamedTuple, Self, cast

from puzzlewidgets.core import Gesture, Position, Scene
from puzzlewidgets.core.shapes import Shape
from puzzlewidgets.core.subclass import plays_as
from puzzlewidgets.core.text import EMPTY
from puzzlewidgets.core.words import shown
from puzzlewidgets.kanoodle import scenes
from puzzlewidgets.kanoodle.building import easiest_build
from puzzlewidgets.kanoodle.outline import (
    LAYER_BREAK,
    NAMED,
    Outline,
    Point,
    Points,
    emptied,
    named_outlines,
    outline_of,
    pose_of,
    poses,
)
from puzzlewidgets.kanoodle.pieces import STANDARD, kit_of

NO_CLEAN_BUILD = "No order builds this on the toy without tucking a piece under another."


class Placement(NamedTuple):
    """A Kanoodle move: one piece, laid on some cells.

    Attributes
    ----------
    piece : str
        The piece's letter.
    spots : tuple
        The (row, column) of each cell, sorted. In a pyramid, each is (layer, row, column).

    Examples
    --------
    >>> from puzzlewidgets import kanoodle
    >>> print(kanoodle.Placement("F", ((0, 1), (1, 0), (1, 1))))
    F-r0c1-r1c0-r1c1
    """

    piece: str
    spots: Points

    def __str__(self) -> str:
        return "-".join([self.piece, *map(_cell_name, self.spots)])


@cache
def _cell_name(cell: Point) -> str:
    return ("l{}r{}c{}" if len(cell) == 3 else "r{}c{}").format(*cell)


@dataclass(frozen=True, slots=True, repr=False)
class Case(Position[Placement]):
    """A Kanoodle position. Make one with `parse`, `shake` or `generate`.

    A case never changes: `play` returns a new one. `core.Position` lists its other methods.

    Attributes
    ----------
    text : str
        The grid, with a letter wherever a piece lies.
    kit : str
        The kit's name, or its pieces as text.
    unused : list of str
        The letters of the pieces that are still to place.

    Examples
    --------
    >>> from puzzlewidgets import kanoodle
    >>> case = kanoodle.generate(pieces_left=1, seed=1)
    >>> case.play(case.moves()[0]).solved
    True
    """

    text: str
    kit: str = STANDARD

    game = "kanoodle"

    @property
    def rows(self) -> list[str]:
        return self.text.replace(LAYER_BREAK, "/").split("/")

    @property
    def unused(self) -> list[str]:
        """The letters of the pieces that are still to place."""
        return [letter for letter in kit_of(self.kit).letters if letter not in self.text]

    @property
    def outline(self) -> str:
        """The text of this case with no piece in it."""
        return emptied(self.text)

    @property
    def geometry(self) -> Outline:
        return outline_of(self.outline)

    @property
    def solved(self) -> bool:
        return EMPTY not in self.text

    def moves(self) -> list[Placement]:
        """Every way to lay an unused piece on empty cells."""
        free = set(self.geometry.holding(self.text, EMPTY))
        ways = placements(self.outline, self.kit)
        return [way for letter in self.unused for way in ways[letter] if free.issuperset(way.spots)]

    def play(self, move: Placement) -> Self:
        outline = self.geometry
        text = list(self.text)
        piece, cells = self._legal(move, outline)
        for cell in cells:
            text[outline.cells[cell]] = piece
        return replace(self, text="".join(text))

    def _legal(self, move: Placement, outline: Outline) -> Placement:
        kit = kit_of(self.kit)
        try:
            piece, cells = move
            right_shape = pose_of(cells) in poses(kit.shapes[piece], outline.planes)
        except (LookupError, TypeError, ValueError):
            raise ValueError(
                f"{shown(move)} is not a move; take one from case.moves(), "
                "or give its name to case.replay."
            ) from None
        if not right_shape:
            raise ValueError(f"That is not the shape of {kit.looks[piece].name}.")
        if piece in self.text:
            raise ValueError(f"Piece {piece} is already in the case.")
        for cell in cells:
            found = self.text[outline.cells[cell]] if cell in outline.cells else None
            if found != EMPTY:
                trouble = f"overlap {found}" if found else "stick out of the case"
                raise ValueError(f"Piece {piece} would {trouble} at {outline.where(cell)}.")
        return Placement(piece, tuple(sorted(cells)))

    def lower_bound(self) -> float:
        return len(self.unused)

    def __str__(self) -> str:
        return self.text if self.kit == STANDARD else f"{self.text} kit={self.kit}"

    def gesture(self, move: Placement) -> Gesture:
        if LAYER_BREAK not in self.text:
            return Gesture(cast(Shape, move.spots), move.piece)
        ways = poses(kit_of(self.kit).shapes[move.piece], self.geometry.planes)
        return Gesture(scenes.spots_for(move.spots), move.piece, way=ways[pose_of(move.spots)])

    def move_for(self, gesture: Gesture) -> Placement:
        cells = scenes.cells_at(gesture.spots, self.geometry)
        return self._legal(Placement(gesture.piece or "", cells), self.geometry)

    def scene(self) -> Scene:
        return scenes.scene_of(self.text, self.geometry, kit_of(self.kit))

    def frames(self, move: Placement) -> list[Scene]:
        after = self.play(move).scene()
        name = kit_of(self.kit).looks[move.piece].name
        return [scenes.placed(after, name, move.spots, self.geometry, self.text)]

    def showing_order(self, solution: Sequence[Placement]) -> tuple[Sequence[Placement], str]:
        """A pyramid's pieces go in an order that can be built on the toy, if there is one."""
        if not solution or not self.geometry.stacked or not plays_as(self, Case):
            return solution, ""
        solved = reduce(Case.play, solution, self)
        moves = {move.piece: move for move in solution}
        build = easiest_build(solved.text, list(moves), self.geometry)
        return [moves[letter] for letter in build.order], NO_CLEAN_BUILD if build.trouble else ""

    def instructions(self) -> str:
        if not self.geometry.stacked:
            return "Fill every empty cell with the pieces that are left. They may turn and flip."
        return (
            "Finish the pyramid with the pieces that are left. Its layers are seen from above. "
            "A piece lies flat in one layer, or stands across several along a diagonal."
        )

    def keywords(self) -> dict[str, Any]:
        kit = kit_of(self.kit)
        names = {text: name for name, text in named_outlines(kit.cells).items()}
        outline = names.get(self.outline, self.outline)
        return {"pieces": len(kit.letters) - len(self.unused), "outline": outline, "kit": self.kit}

    def blank(self) -> Self:
        return replace(self, text=self.outline)


PYRAMID = Case(NAMED["pyramid"])


@lru_cache(maxsize=16)
def placements(outline: str, kit: str) -> dict[str, list[Placement]]:
    """Every way to lay each piece in an empty outline."""
    return {
        letter: [Placement(letter, cells) for cells in outline_of(outline).fits(shape)]
        for letter, shape in kit_of(kit).shapes.items()
    }
