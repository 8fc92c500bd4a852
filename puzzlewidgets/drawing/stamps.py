"""A scene as stamps: which shapes go where, for any painter.

A cell is one unit wide, and y grows downwards. `svg.py` and `canvas.py` paint the stamps.
"""

from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from itertools import pairwise, product
from typing import Literal, NamedTuple

from puzzlewidgets.core import Look, Piece, Scene, Spot
from puzzlewidgets.drawing import palette

ACROSS = 5  # scenes in one row of a strip
TRAY_SCALE = 0.45
TRAY_GAP = 0.45
LABEL_HEIGHT = 0.7
CORNER = 0.16  # the radius of a square's corners
RING_HOLE = 0.83  # the width of the hole in a ring
SLASH = 1.25, 0.1  # its length and its thickness
WIDEST_GLYPH = 1.5  # wider text is shrunk to this
_EDGE = "#00000060"  # around a block, for pale colors and print

TextWidth = Callable[[str], float]  # how wide a painter's bold text is, at size 1


class Layer(IntEnum):
    """From the bottom up. Within a layer, the order of painting does not matter."""

    GROUND = auto()
    LINK_EDGE = auto()
    LINK = auto()
    EDGE = auto()
    BACKING = auto()
    BLOCK = auto()
    SYMBOL = auto()
    MARK = auto()
    TEXT = auto()


class Shape(NamedTuple):
    """A figure one unit tall, centred on its place. Only "words" start at their place instead."""

    kind: Literal["square", "circle", "slash", "glyph", "words"]
    text: str = ""  # of a glyph, or of words
    hollow: bool = False  # makes a ring of a square or a circle


class Stamp(NamedTuple):
    """A filled shape. A scene has few kinds, each in many places."""

    layer: Layer
    shape: Shape
    size: float
    color: str

    def color_for_any_theme(self) -> str:
        # A block's symbol keeps its ink, since it lies on the block and not on the page.
        if self.layer is Layer.SYMBOL:
            return self.color
        return palette.FOR_ANY_THEME.get(self.color, self.color)


Stamps = dict[Stamp, list[tuple[float, float]]]  # each with the (x, y) of its places


def in_layers(placed: Stamps) -> list[tuple[Stamp, list[tuple[float, float]]]]:
    """The stamps and their places, in the order in which to paint them."""
    return sorted(placed.items(), key=lambda item: item[0].layer)


def stamps(scene: Scene, text_width: TextWidth, *, numbers: bool = False) -> Stamps:
    """A scene's picture, with the row and column `numbers` that captions refer to if wanted."""
    rows, columns = scene.size
    drawn = _Stamper(beads=scene.style == "beads")
    for spot in product(range(rows), range(columns)):
        if spot not in scene.holes:
            drawn.add(Layer.GROUND, drawn.tile, spot, 0.92, palette.EMPTY_CELL)
    drawn.blocks({cell.spot: cell.look for cell in scene.cells})
    for mark in scene.marks:
        color = palette.MARKS[mark.kind]
        if mark.text:
            drawn.add(Layer.MARK, drawn.tile, mark.spot, 0.7, color)
            drawn.add(Layer.TEXT, Shape("glyph", mark.text), mark.spot, 0.4, "#ffffff")
        else:
            drawn.add(Layer.MARK, drawn.tile._replace(hollow=True), mark.spot, 1.04, color)
        if mark.kind == "clear":  # struck through, since a colored ring is lost in grey print
            drawn.add(Layer.TEXT, Shape("slash"), mark.spot, 1, palette.MARKS["move"])
    label_size = _label_size(scene, text_width)
    for (row, column), text in _labels(scene):
        corner = row - 0.68, column - 0.46
        drawn.add(Layer.TEXT, Shape("words", text), corner, label_size, palette.MUTED)
    if _numbered(scene, numbers):
        for row in range(rows):
            drawn.add(Layer.TEXT, Shape("glyph", str(row)), (row, -0.85), 0.27, palette.MUTED)
        for column in range(columns):
            drawn.add(Layer.TEXT, Shape("glyph", str(column)), (-0.8, column), 0.27, palette.MUTED)
    drawn.scale = TRAY_SCALE
    for piece, (top, left) in _tray_layout(scene):
        drawn.origin = top - 0.5 + TRAY_SCALE / 2, left - 0.5 + TRAY_SCALE / 2
        drawn.blocks(dict.fromkeys(piece.spots, piece.look), "" if piece.ready else "55")
    return drawn.stamps


def bounds(scene: Scene, *, numbers: bool = False) -> tuple[float, float, float, float]:
    """The left, top, width and height of that picture."""
    height, width = extent(scene)
    if _numbered(scene, numbers):
        return -1.2, -1.1, width + 0.8, height + 0.7
    return -0.6, -0.6 - _headroom(scene), width + 0.2, height + 0.2


def _numbered(scene: Scene, numbers: bool) -> bool:
    return numbers and not scene.labels  # labels head several grids, which share no numbers


def extent(scene: Scene) -> tuple[float, float]:
    """The height and width of the board with its labels and its tray, in cells."""
    height, width = map(float, scene.size)
    for piece, (top, left) in _tray_layout(scene):
        tall, wide = _tray_size(piece)
        height, width = max(height, top + tall), max(width, left + wide)
    return height + _headroom(scene), width


def _labels(scene: Scene) -> list[tuple[Spot, str]]:
    return sorted(label for label in scene.labels if label[1].strip())


def _headroom(scene: Scene) -> float:
    above_the_board = any(row == 0 for (row, _), _ in scene.labels)
    return LABEL_HEIGHT if above_the_board else 0


def _label_size(scene: Scene, text_width: TextWidth) -> float:
    """One size for all the labels, at which each ends before the next begins."""
    size = 0.5
    for ((row, left), text), (after, _) in pairwise([*_labels(scene), ((-1, 0), "")]):
        right = after[1] if after[0] == row else scene.size[1]
        size = min(size, (right - left - 0.2) / max(text_width(text), 1e-6))
    return size


def _tray_size(piece: Piece) -> tuple[float, float]:
    rows, columns = zip(*piece.spots, strict=True)
    return (max(rows) + 1) * TRAY_SCALE, (max(columns) + 1) * TRAY_SCALE


def _tray_layout(scene: Scene) -> Iterable[tuple[Piece, tuple[float, float]]]:
    top = bottom = scene.size[0] + TRAY_GAP
    left = 0.0
    for piece in scene.tray:
        tall, wide = _tray_size(piece)
        if left and left + wide > scene.size[1]:
            top = bottom + TRAY_GAP
            left = 0.0
        yield piece, (top, left)
        left += wide + TRAY_GAP
        bottom = max(bottom, top + tall)


class _Stamper:
    """Gathers stamps on a grid whose cells are `scale` wide, the first centred on `origin`."""

    def __init__(self, *, beads: bool) -> None:
        self.beads = beads
        self.tile = Shape("circle" if beads else "square")
        self.origin = 0.0, 0.0
        self.scale = 1.0
        self.stamps: Stamps = {}

    def add(
        self, layer: Layer, shape: Shape, spot: tuple[float, float], size: float, color: str
    ) -> None:
        top, left = self.origin
        row, column = spot
        places = self.stamps.setdefault(Stamp(layer, shape, size * self.scale, color), [])
        places.append((left + column * self.scale, top + row * self.scale))

    def blocks(self, looks: dict[Spot, Look], alpha: str = "") -> None:
        if self.beads:
            for (row, column), look in looks.items():
                for down, across in (0, 1), (1, 0):
                    if looks.get((row + down, column + across)) == look:
                        middle = row + down / 2, column + across / 2
                        self.add(Layer.LINK_EDGE, Shape("square"), middle, 0.42, _EDGE)
                        self.add(
                            Layer.LINK, Shape("square"), middle, 0.36, palette.fill(look.color)
                        )
        for spot, look in looks.items():
            self.add(Layer.EDGE, self.tile, spot, 0.92, _EDGE)
            if alpha:
                self.add(Layer.BACKING, self.tile, spot, 0.72, "#ffffff")
            self.add(Layer.BLOCK, self.tile, spot, 0.87, palette.fill(look.color) + alpha)
            if look.symbol:
                self.add(
                    Layer.SYMBOL, Shape("glyph", look.symbol), spot, 0.4, palette.ink(look.color)
                )
