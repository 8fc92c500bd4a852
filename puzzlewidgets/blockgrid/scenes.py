"""How a puzzle looks, and a move phase by phase: the piece, the full lines, the clear."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from puzzlewidgets.blockgrid.pieces import BLOCK, look_of, shape_text
from puzzlewidgets.core import Cell, Piece, Scene, Size, Spot
from puzzlewidgets.core.shapes import Shape, cornered
from puzzlewidgets.core.text import place
from puzzlewidgets.core.words import listed, plural


def piece_of(shape: Shape, ready: bool = True) -> Piece:
    return Piece(shape_text(shape), shape, look_of(shape), ready=ready)


def scene_of(size: Size, blocks: Iterable[Spot], pieces: Sequence[Shape], ready: int) -> Scene:
    cells = tuple(Cell(str(spot), spot, BLOCK) for spot in sorted(blocks))
    return Scene(size, cells, tuple(piece_of(shape, i < ready) for i, shape in enumerate(pieces)))


def frames_of(
    before: Scene, spots: Shape, full: Mapping[frozenset[Spot], str], after: Scene, won: bool
) -> list[Scene]:
    """A piece lands on `spots`, and the `full` lines, each with its name, clear."""
    look = look_of(cornered(spots))
    piece = tuple(Cell(f"piece {spot}", spot, look) for spot in spots)
    placed = replace(after, cells=before.cells + piece)
    frames = [
        placed.marked(spots, "move").captioned(f"Place the {look.name} at {place(spots[0])}.")
    ]
    if not full:
        caption = "No row or column is full yet." if after.tray else _left(after, won)
        return [*frames, after.captioned(caption)]
    names = listed(list(full.values()))
    return [
        *frames,
        placed.marked(set().union(*full), "clear").captioned(f"That fills {names}."),
        after.captioned(f"{plural(len(full), 'line')} cleared. {_left(after, won)}"),
    ]


def _left(scene: Scene, won: bool) -> str:
    blocks = plural(len(scene.cells), "block")
    if won:
        ending = f"with {blocks} left" if scene.cells else "and the board is empty"
        return f"Every piece is placed, {ending}."
    if not scene.tray:
        return f"The pieces are used up, with {blocks} left."
    if not scene.cells:
        return f"{blocks} left, but {plural(len(scene.tray), 'piece')} still to place."
    return f"{blocks} left."
