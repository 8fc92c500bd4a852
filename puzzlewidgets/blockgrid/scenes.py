"""How a puzzle looks, and a move phase by phase: the piece, the full lines, the clear."""

from dataclasses import replace

from puzzlewidgets.blockgrid.pieces import BLOCK, look_of
from puzzlewidgets.blockgrid.rules import Blocks, Move, Puzzle, full_lines, lines, shape_text
from puzzlewidgets.core import Cell, Piece, Scene, Size
from puzzlewidgets.core.text import place
from puzzlewidgets.core.words import plural


def scene_of(puzzle: Puzzle) -> Scene:
    cells = tuple(Cell(str(spot), spot, BLOCK) for spot in sorted(puzzle.blocks))
    tray = tuple(
        Piece(shape_text(shape), shape, look_of(shape), ready=i < len(puzzle.supply.hand))
        for i, shape in enumerate(puzzle.pieces)
    )
    return Scene(puzzle.size, cells, tray)


def frames_of(puzzle: Puzzle, move: Move) -> list[Scene]:
    after, look = puzzle.play(move), look_of(move.shape)
    settled = scene_of(after)
    piece = tuple(Cell(f"piece {spot}", spot, look) for spot in move.spots)
    caption = f"Place the {look.name} at {place(move.spots[0])}."
    placed = replace(settled, cells=scene_of(puzzle).cells + piece, caption=caption)
    left = f"{plural(len(after.blocks), 'block')} left." if after.blocks else "The board is empty."
    cleared = full_lines(puzzle.blocks.union(move.spots), puzzle.size)
    if not cleared:
        return [placed.marked(move.spots, "move"), settled.captioned("No line is full yet.")]
    full = placed.captioned(f"Full: {line_names(cleared, puzzle.size)}.")
    return [
        placed.marked(move.spots, "move"),
        full.marked(set().union(*cleared), "clear"),
        settled.captioned(f"{plural(len(cleared), 'line')} cleared. {left}"),
    ]


def line_names(some: list[Blocks], size: Size) -> str:
    return ", ".join(lines(size)[line] for line in some)
