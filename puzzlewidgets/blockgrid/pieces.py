"""The shapes that generated puzzles use. A parsed puzzle may have any others."""

from puzzlewidgets.core import Look
from puzzlewidgets.core.shapes import Shape, orientations, span, spots_of

# Each family's shape, name and color. Pieces never turn in play, so each orientation is a piece.
_FAMILIES = [
    ("#", "single", "yellow"),
    ("##", "line of 2", "lime"),
    ("###", "line of 3", "green"),
    ("####", "line of 4", "cyan"),
    ("#####", "line of 5", "olive"),
    ("##/##", "small square", "sand"),
    ("###/###/###", "large square", "wine"),
    ("###/###", "rectangle", "brown"),
    ("#./##", "small corner", "pink"),
    ("#../#../###", "large corner", "red"),
    ("#./#./##", "L", "orange"),
    ("###/.#.", "T", "purple"),
    (".##/##.", "S", "magenta"),
]
_LOOKS = {
    shape: Look(color, "", name)
    for text, name, color in _FAMILIES
    for shape in orientations(spots_of(text.split("/"), "#"))
}

BLOCK = Look("blue", "", "block")
SHAPES = {"all": list(_LOOKS), "straight": [shape for shape in _LOOKS if 1 in span(shape)]}


def look_of(shape: Shape) -> Look:
    return _LOOKS.get(shape) or Look("grey", "", f"{len(shape)}-cell piece")
