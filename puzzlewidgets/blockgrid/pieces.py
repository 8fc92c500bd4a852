"""The shapes that generated puzzles use. A parsed puzzle may have any others."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from puzzlewidgets.core import Look, Size
from puzzlewidgets.core.shapes import Shape, drawn, orientations, read_shape, span, spots_of
from puzzlewidgets.core.words import shown

# Each family's shape, name and color. Pieces never turn in play, so each orientation is a piece.
_FAMILIES = [
    ("#", "single", "yellow"),
    ("##", "2-cell bar", "lime"),
    ("###", "3-cell bar", "green"),
    ("####", "4-cell bar", "cyan"),
    ("#####", "5-cell bar", "olive"),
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


@lru_cache(maxsize=1024)
def shape_text(shape: Shape) -> str:
    return drawn(shape, span(shape))


def fits(shape: Shape, size: Size) -> bool:
    rows, columns = span(shape)
    return rows <= size[0] and columns <= size[1]


def shapes_word(shapes: Any) -> str:
    """A choice of shapes in its one spelling: its name, or their texts with spaces between."""
    if isinstance(shapes, str) and shapes in SHAPES:
        return shapes
    if isinstance(shapes, str):
        listed = shapes.split() if "#" in shapes else []
    else:
        listed = list(shapes) if isinstance(shapes, Iterable) else []
    if not listed or isinstance(shapes, Mapping | set | frozenset):
        raise ValueError(
            'shapes must be "all", "straight" or a list such as ["##", "#./##"], '
            f"but shapes={shown(shapes)}."
        )
    return " ".join(shape_text(read_shape(x, f"shapes[{i}]")) for i, x in enumerate(listed))


@lru_cache(maxsize=64)
def shapes_for(word: str, size: Size) -> list[Shape]:
    """The shapes behind a word. A named choice leaves out those that are too large."""
    if word in SHAPES:
        return [shape for shape in SHAPES[word] if fits(shape, size)]
    shapes = [spots_of(text.split("/"), "#") for text in word.split()]
    for shape in shapes:
        if not fits(shape, size):
            raise ValueError(
                f"shapes has {shape_text(shape)}, which is larger than the {size[0]}×{size[1]} "
                "board. Leave it out, or use a larger board."
            )
    return shapes
