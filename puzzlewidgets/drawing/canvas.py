"""Paint the stamps of one scene on matplotlib axes."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from puzzlewidgets.core import Scene
from puzzlewidgets.drawing.stamps import (
    CORNER,
    RING_HOLE,
    SLASH,
    WIDEST_GLYPH,
    Shape,
    bounds,
    in_layers,
    stamps,
)

_SQUARE = BoxStyle.Round(pad=0, rounding_size=CORNER)(-0.5, -0.5, 1, 1, 1)
_CIRCLE = Path.circle((0, 0), 0.5)
_FONT = FontProperties(family="DejaVu Sans", weight="bold")


def paint(scene: Scene, ax: Axes, *, numbers: bool = False, any_theme: bool = False) -> None:
    ax.add_collection(shapes(scene, numbers=numbers, any_theme=any_theme))
    left, top, width, height = bounds(scene, numbers=numbers)
    ax.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal")
    ax.set_axis_off()


def shapes(scene: Scene, *, numbers: bool = False, any_theme: bool = False) -> PathCollection:
    """A scene's picture as one collection, which draws far faster than a patch for each shape."""
    paths = []
    colors = []
    for stamp, places in in_layers(stamps(scene, text_width, numbers=numbers)):
        outline = path_of(stamp.shape)
        vertices = np.asarray(outline.vertices) * stamp.size
        color = stamp.color_for_any_theme() if any_theme else stamp.color
        for place in places:
            paths.append(Path(vertices + place, outline.codes))
            colors.append(color)
    return PathCollection(paths, facecolors=colors, linewidths=0)


@cache
def path_of(shape: Shape) -> Path:
    if shape.kind == "glyph":
        return _glyph(shape.text)
    if shape.kind == "words":
        return _words(shape.text)
    if shape.kind == "slash":
        return _SQUARE.transformed(Affine2D().scale(*SLASH).rotate_deg(-45))
    tile = _CIRCLE if shape.kind == "circle" else _SQUARE
    if shape.hollow:
        hole = tile.transformed(Affine2D().scale(-RING_HOLE, RING_HOLE))  # wound the other way
        return Path.make_compound_path(tile, hole)
    return tile


def text_width(text: str) -> float:
    return np.asarray(_words(text).vertices)[:, 0].max()


def _glyph(text: str) -> Path:
    """Text as a shape, one unit tall, so that it scales with the cells."""
    path = _words(text)
    box = path.get_extents()
    scale = 1 / max(box.height, box.width / WIDEST_GLYPH, 1e-6)
    middle = Affine2D().translate(-(box.x0 + box.x1) / 2, -(box.y0 + box.y1) / 2)
    return path.transformed(middle.scale(scale))


@cache
def _words(text: str) -> Path:
    """A line of text as a shape, which begins at the origin."""
    path = TextPath((0, 0), text.replace("$", r"\$"), size=1, prop=_FONT)
    return path.transformed(Affine2D().scale(1, -1))
