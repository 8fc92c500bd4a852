"""Simple causes of an impossible start, in words and as cells to mark."""

from collections.abc import Iterator

from puzzlewidgets.core import Spot
from puzzlewidgets.core.shapes import Shape, spots_of
from puzzlewidgets.core.text import EMPTY, place
from puzzlewidgets.core.words import plural
from puzzlewidgets.kanoodle.pieces import LOOKS, SHAPES
from puzzlewidgets.kanoodle.rules import Case


def obstacle(case: Case) -> tuple[str, Shape] | None:
    """Why the case cannot be finished, if that can be seen without a search."""
    free, moves = set(spots_of(case.rows, EMPTY)), case.moves()
    sizes = {0}
    for letter in case.unused:
        sizes |= {size + len(SHAPES[letter]) for size in sizes}
    for pocket in sorted(_pockets(free), key=len):
        if len(pocket) == 1:
            break  # a lone cell is best named as one that no piece can cover
        if len(pocket) not in sizes:
            where = f"{plural(len(pocket), 'cell')} at {place(pocket[0])}"
            return f"No choice of the pieces left adds up to the pocket of {where}.", pocket
    if bare := sorted(free.difference(*(move.spots for move in moves))):
        return f"No piece that is left can cover the cell at {place(bare[0])}.", tuple(bare)
    if homeless := sorted(set(case.unused) - {move.piece for move in moves}):
        return f"The {LOOKS[homeless[0]].name} fits nowhere.", ()
    return None


def _pockets(free: set[Spot]) -> Iterator[Shape]:
    rest = set(free)
    while rest:
        pocket = [min(rest)]
        rest.remove(pocket[0])
        for r, c in pocket:
            touching = rest & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            rest -= touching
            pocket += touching
        yield tuple(sorted(pocket))
