"""Read a case from text."""

from puzzlewidgets.core import InvalidPuzzle, read_grid
from puzzlewidgets.core.shapes import Shape, cornered, drawn, span, spots_of
from puzzlewidgets.core.text import EMPTY, place
from puzzlewidgets.kanoodle.pieces import CELLS, LETTERS, LOOKS, ORIENTATIONS, SHAPES
from puzzlewidgets.kanoodle.rules import OUTSIDE, Case

EMPTY_CASE = Case("/".join([EMPTY * 11] * 5))


def parse(text: str) -> Case:
    """The case for rows of text: A to L for placed pieces, "." for empty and "#" for outside.

    A piece of the wrong shape, a piece given twice or an outline that is not 55 cells raises
    ValueError.
    """
    expected = f'A to L for a piece, "{EMPTY}" for an empty cell and "{OUTSIDE}" for outside'
    rows = read_grid(text, allowed=LETTERS + EMPTY + OUTSIDE, expected=expected)
    cells = sum(len(row) - row.count(OUTSIDE) for row in rows)
    if cells != CELLS:
        raise InvalidPuzzle(
            f"The outline has {cells} cells, but the twelve pieces cover {CELLS}. "
            f'Use 5 rows of 11, or mark the cells outside the board with "{OUTSIDE}".'
        )
    for letter in LETTERS:
        spots = spots_of(rows, letter)
        if spots and cornered(spots) not in ORIENTATIONS[letter]:
            raise InvalidPuzzle(_fault(letter, spots), spots)
    return Case("/".join(rows))


def _fault(letter: str, spots: Shape) -> str:
    shape, name = SHAPES[letter], f"The {LOOKS[letter].name} at {place(spots[0])}"
    if len(spots) == 2 * len(shape):
        return f"{name} has {len(spots)} cells, so it is there twice. Each piece is used once."
    twin = next((x for x in LETTERS if cornered(spots) in ORIENTATIONS[x]), None)
    return (
        f"{name} has the wrong shape: it should be the {len(shape)} cells "
        f"{drawn(shape, span(shape))}, turned or flipped."
    ) + (f" Did you mean {twin}?" if twin else "")
