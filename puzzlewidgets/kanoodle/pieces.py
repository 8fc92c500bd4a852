"""Kits: the pieces that a case is filled with."""

from collections.abc import Mapping
from functools import lru_cache
from string import ascii_uppercase
from typing import Any

from puzzlewidgets.core import Look
from puzzlewidgets.core.shapes import Shape, drawn, read_shape, span, spots_of
from puzzlewidgets.core.words import shown
from puzzlewidgets.kanoodle.outline import FLAT, parts

STANDARD = "kanoodle"
MOST_CELLS, MOST_PIECES = 64, 16
_NAMED = {
    STANDARD: "A:.#/.#/##,B:.#/##/##,C:.#/.#/.#/##,D:.#/.#/##/.#,E:.#/.#/##/#.,F:.#/##,"
    "G:..#/..#/###,H:..#/.##/##.,I:#.#/###,J:#/#/#/#,K:##/##,L:.#./###/.#.",
    "pentominoes": "F:.##/##./.#.,I:#/#/#/#/#,L:#./#./#./##,N:.#/.#/##/#.,P:##/##/#.,T:###/.#./.#.,"
    "U:#.#/###,V:#../#../###,W:#../##./.##,X:.#./###/.#.,Y:.#/##/.#/.#,Z:##./.#./.##",
}
# A kit's pieces take the palette's colors in this order. The first twelve are the toy's.
_COLORS = (
    *("orange", "red", "blue", "pink", "teal", "white", "cyan", "magenta"),
    *("yellow", "purple", "lime", "grey", "brown", "navy", "olive", "wine"),
)
_CALLED = {"blue": "dark blue", "pink": "light pink", "teal": "dark green"}
_CALLED |= {"cyan": "light blue", "lime": "light green"}


class Kit:
    """The pieces behind a kit's word. Get one from `kit_of`."""

    def __init__(self, word: str) -> None:
        entries = (entry.split(":") for entry in _NAMED.get(word, word).split(","))
        self.shapes = {letter: spots_of(text.split("/"), "#") for letter, text in entries}
        self.letters = "".join(self.shapes)
        self.cells = sum(map(len, self.shapes.values()))
        self.looks = {
            letter: Look(color, letter, f"piece {letter} ({_CALLED.get(color, color)})")
            for letter, color in zip(self.letters, _COLORS, strict=False)
        }


kit_of = lru_cache(maxsize=64)(Kit)


def kit_word(kit: Any) -> str:
    """A kit in its one spelling: a name, or its pieces as in "A:##/#.,B:###"."""
    if isinstance(kit, str) and kit.lower() in _NAMED:
        return kit.lower()
    if isinstance(kit, str) and all(entry.count(":") == 1 for entry in kit.split(",")):
        entries = [entry.strip().split(":") for entry in kit.split(",")]
    elif isinstance(kit, Mapping) and kit:
        entries = [[letter, shape] for letter, shape in kit.items()]
    else:
        raise ValueError(
            'kit must be "kanoodle", "pentominoes" or a dict of letters to shapes, such as '
            f'{{"A": "##/#."}}, but kit={shown(kit)}.'
        )
    shapes: dict[str, Shape] = {}
    for key, typed in entries:
        letter = str(key).upper()
        if letter not in set(ascii_uppercase):
            raise ValueError(
                f"Each piece of a kit is named by a letter from A to Z, not {shown(key)}."
            )
        if letter in shapes:
            raise ValueError(f"The kit has two pieces called {letter}. Give one another letter.")
        shapes[letter] = read_shape(typed, f"Piece {letter} of the kit")
        count = len(parts(shapes[letter], FLAT))
        if count > 1:
            raise ValueError(
                f"Piece {letter} of the kit is in {count} parts. Its cells must be connected, "
                "side to side."
            )
    cells = sum(map(len, shapes.values()))
    if len(shapes) > MOST_PIECES:
        raise ValueError(f"The kit has {len(shapes)} pieces, past the limit of {MOST_PIECES}.")
    if cells > MOST_CELLS:
        raise ValueError(f"The kit has {cells} cells, past the limit of {MOST_CELLS}.")
    word = ",".join(f"{x}:{drawn(shape, span(shape))}" for x, shape in sorted(shapes.items()))
    return next((name for name, spelled in _NAMED.items() if spelled == word), word)
