"""The colors behind the names that scenes use.

Most come from the sets of Okabe and Ito and of Paul Tol, which stay apart under the common kinds of
color blindness. No twelve colors do, so each block carries a symbol as well.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from puzzlewidgets.core import Look, Scene

COLORS = {
    "red": "#cc3311",
    "blue": "#0072b2",
    "green": "#2fb68e",
    "yellow": "#f0e442",
    "purple": "#a877d9",
    "orange": "#e69f00",
    "cyan": "#88ccee",
    "magenta": "#ee3377",
    "white": "#f4f4f4",
    "black": "#30343b",
    "lime": "#bbdd77",
    "brown": "#7f4f24",
    "grey": "#999999",
    "teal": "#117777",
    "pink": "#ffaabb",
    "olive": "#999933",
    "navy": "#332288",
    "sand": "#ddcc77",
    "wine": "#882255",
}
MARKS = {"move": "#1a1a1a", "clear": "#f5a300", "hint": "#00875a", "problem": "#d7191c"}
EMPTY_CELL = "#eceef1"
MUTED = "#6b7280"
# A picture cannot know the notebook's theme. These stand out from a light page and a dark one.
MID_GREY = "#787c84"
FOR_ANY_THEME = {EMPTY_CELL: "#8088982e", MUTED: MID_GREY, MARKS["move"]: MID_GREY}


def fill(color: str) -> str:
    """The "#rrggbb" for a name in the palette. Other colors pass through."""
    return COLORS.get(color, color)


def ink(color: str) -> str:
    """Black or white, whichever reads better on `color`."""
    code = fill(color)
    if not code.startswith("#") or len(code) < 7:
        return "#ffffff"
    red, green, blue = (int(code[i : i + 2], 16) for i in (1, 3, 5))
    return "#1a1a1a" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#ffffff"


def recolored(scene: Scene, colors: Mapping[str, str]) -> Scene:
    """The scene with matplotlib `colors` in place of some block names, in its caption too."""
    from matplotlib.colors import to_hex

    def swap(look: Look) -> Look:
        color = colors.get(look.name)
        return Look(to_hex(color), look.symbol, color) if color else look

    def rename(word: re.Match[str]) -> str:
        name = str(colors.get(word[0].lower(), word[0]))
        return name.capitalize() if word[0].istitle() else name

    cells = tuple(cell._replace(look=swap(cell.look)) for cell in scene.cells)
    return replace(scene, cells=cells, caption=re.sub(r"\w+", rename, scene.caption))
