"""The twelve pieces."""

from puzzlewidgets.core import Look
from puzzlewidgets.core.shapes import orientations, spots_of

# Each piece's shape, its color in the palette, and what people call that color.
_TABLE = {
    "A": (".#/.#/##", "orange", "orange"),
    "B": (".#/##/##", "red", "red"),
    "C": (".#/.#/.#/##", "blue", "dark blue"),
    "D": (".#/.#/##/.#", "pink", "light pink"),
    "E": (".#/.#/##/#.", "teal", "dark green"),
    "F": (".#/##", "white", "white"),
    "G": ("..#/..#/###", "cyan", "light blue"),
    "H": ("..#/.##/##.", "magenta", "magenta"),
    "I": ("#.#/###", "yellow", "yellow"),
    "J": ("#/#/#/#", "purple", "purple"),
    "K": ("##/##", "lime", "light green"),
    "L": (".#./###/.#.", "grey", "grey"),
}

LETTERS = "".join(_TABLE)
SHAPES = {letter: spots_of(text.split("/"), "#") for letter, (text, _, _) in _TABLE.items()}
ORIENTATIONS = {letter: orientations(shape) for letter, shape in SHAPES.items()}
LOOKS = {x: Look(color, x, f"piece {x} ({name})") for x, (_, color, name) in _TABLE.items()}
CELLS = sum(map(len, SHAPES.values()))
