"""How a case looks. A pyramid is seen from above, with its layers side by side."""

from collections.abc import Iterable
from itertools import product

from puzzlewidgets.core import Cell, Piece, Scene, Spot
from puzzlewidgets.core.words import listed
from puzzlewidgets.kanoodle.outline import Outline, Points
from puzzlewidgets.kanoodle.pieces import Kit

# Each layer's top left spot, from the top down, under a free row for its label. In two bands, the
# pyramid is no wider than the flat case, so its balls are as large on a phone.
_CORNERS = (1, 0), (1, 3), (1, 7), (5, 0), (5, 5)


def spots_for(cells: Iterable[tuple[int, ...]]) -> tuple[Spot, ...]:
    """Where cells are drawn, in sorted order."""
    return tuple(sorted(map(_spot, cells)))


def _spot(cell: tuple[int, ...]) -> Spot:
    top, left = _CORNERS[cell[0]] if len(cell) == 3 else (0, 0)
    return top + cell[-2], left + cell[-1]


def cells_at(spots: Iterable[Spot], outline: Outline) -> Points:
    """The reverse of `spots_for`."""
    if not outline.stacked:
        return tuple(spots)
    cells = {_spot(cell): cell for cell in outline.cells}
    try:
        return tuple(cells[spot] for spot in spots)
    except KeyError:
        raise ValueError("That piece would stick out of the pyramid.") from None


def scene_of(text: str, outline: Outline, kit: Kit) -> Scene:
    shown = dict(sorted((_spot(cell), text[offset]) for cell, offset in outline.cells.items()))
    cells = tuple(
        Cell(f"{x}{r},{c}", (r, c), kit.looks[x]) for (r, c), x in shown.items() if x in kit.looks
    )
    tray = tuple(
        Piece(x, shape, kit.looks[x], turns=True)
        for x, shape in kit.shapes.items()
        if x not in text
    )
    layers = range(outline.layers if outline.stacked else 0)
    labels = tuple((_CORNERS[k], outline.layer_name(k).capitalize()) for k in layers)
    ends = [_spot((k, k + 1, k + 1)) for k in layers] or [outline.size]
    size = max(row for row, _ in ends), max(column for _, column in ends)
    holes = tuple(spot for spot in product(range(size[0]), range(size[1])) if spot not in shown)
    return Scene(size, cells, tray, holes=holes, style="beads", labels=labels)


def placed(after: Scene, name: str, cells: Points, outline: Outline, before: str) -> Scene:
    """The scene just after a piece has gone into the case whose text is `before`."""
    if not outline.stacked:
        return after.captioned(f"Place {name} at {outline.where(cells[0])}.")
    high = outline.layer_name(cells[0][0])
    low = outline.layer_name(cells[-1][0])
    caption = f"Stand {name} from the {low} up to the {high}."
    if high == low:
        caption = f"Lay {name} flat in the {low}."
    above = {letter for cell in cells for letter in outline.resting_on(before, cell)}
    if above:
        caption += f" It goes under {listed(sorted(above))}."
    return after.marked(spots_for(cells), "move").captioned(caption)
