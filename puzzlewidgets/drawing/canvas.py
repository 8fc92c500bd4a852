"""Paint one scene on matplotlib axes. A cell is one unit wide, and y grows downwards."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from puzzlewidgets.core import Look, Piece, Scene, Spot
from puzzlewidgets.drawing import palette

TRAY_SCALE = 0.45
TRAY_GAP = 0.45
LABEL_HEIGHT = 0.7
_SQUARE = BoxStyle.Round(pad=0, rounding_size=0.16)(-0.5, -0.5, 1, 1, 1)
_CIRCLE = Path.circle((0, 0), 0.5)
_SLASH = _SQUARE.transformed(Affine2D().scale(1.25, 0.1).rotate_deg(-45))
_FONT = FontProperties(family="DejaVu Sans", weight="bold")


def paint(scene: Scene, ax: Axes, *, numbers: bool = False) -> None:
    ax.add_collection(shapes(scene, numbers=numbers))
    left, top, width, height = bounds(scene, numbers=numbers)
    ax.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal")
    ax.set_axis_off()


def shapes(scene: Scene, *, numbers: bool = False) -> PathCollection:
    """A scene's picture, with the row and column `numbers` that captions refer to if wanted."""
    rows, columns = scene.size
    drawn = _Shapes(beads=scene.style == "beads")
    for spot in product(range(rows), range(columns)):
        if spot not in scene.holes:
            drawn.add(drawn.tile, spot, 0.92, palette.EMPTY_CELL)
    drawn.blocks({cell.spot: cell.look for cell in scene.cells})
    for mark in scene.marks:
        if mark.text:
            drawn.add(drawn.tile, mark.spot, 0.7, palette.MARKS[mark.kind])
            drawn.add(_glyph(mark.text), mark.spot, 0.4, "#ffffff")
        else:
            drawn.ring(mark.spot, palette.MARKS[mark.kind])
        if mark.kind == "clear":  # struck through, since a colored ring is lost in grey print
            drawn.add(_SLASH, mark.spot, 1, palette.MARKS["move"])
    for (row, column), text in _labels(scene):
        drawn.add(_words(text), (row - 0.68, column - 0.46), _label_size(scene), palette.MUTED)
    if _numbered(scene, numbers):
        for row in range(rows):
            drawn.add(_glyph(str(row)), (row, -0.85), 0.27, palette.MUTED)
        for column in range(columns):
            drawn.add(_glyph(str(column)), (-0.8, column), 0.27, palette.MUTED)
    for piece, (top, left) in _tray_layout(scene):
        drawn.frame = Affine2D().translate(0.5, 0.5).scale(TRAY_SCALE)
        drawn.frame.translate(left - 0.5, top - 0.5)
        drawn.blocks(dict.fromkeys(piece.spots, piece.look), "" if piece.ready else "55")
    return PathCollection(drawn.paths, facecolors=drawn.colors, linewidths=0)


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


def _label_size(scene: Scene) -> float:
    """One size for all the labels, at which each ends before the next begins."""
    size = 0.5
    for ((row, left), text), (after, _) in pairwise([*_labels(scene), ((-1, 0), "")]):
        right = after[1] if after[0] == row else scene.size[1]
        width = np.asarray(_words(text).vertices)[:, 0].max()
        size = min(size, (right - left - 0.2) / max(width, 1e-6))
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


@cache
def _glyph(text: str) -> Path:
    """Text as a shape, one unit tall, so that it scales with the cells."""
    path = _words(text)
    box = path.get_extents()
    scale = 1 / max(box.height, box.width / 1.5, 1e-6)
    middle = Affine2D().translate(-(box.x0 + box.x1) / 2, -(box.y0 + box.y1) / 2)
    return path.transformed(middle.scale(scale))


@cache
def _words(text: str) -> Path:
    """A line of text as a shape, which begins at the origin."""
    path = TextPath((0, 0), text.replace("$", r"\$"), size=1, prop=_FONT)
    return path.transformed(Affine2D().scale(1, -1))


class _Shapes:
    """Filled paths, gathered into one collection, which draws far faster than a patch for each."""

    def __init__(self, *, beads: bool) -> None:
        self.beads = beads
        self.tile = _CIRCLE if beads else _SQUARE
        self.frame = Affine2D()
        self.paths: list[Path] = []
        self.colors: list[str] = []

    def add(self, path: Path, spot: tuple[float, float], size: float, color: str) -> None:
        vertices = self.frame.transform(path.vertices * size + spot[::-1])  # type: ignore[operator]
        self.paths.append(Path(vertices, path.codes))
        self.colors.append(color)

    def ring(self, spot: Spot, color: str) -> None:
        hole = self.tile.transformed(Affine2D().scale(-0.83, 0.83))  # wound the other way
        self.add(Path.make_compound_path(self.tile, hole), spot, 1.04, color)

    def blocks(self, looks: dict[Spot, Look], alpha: str = "") -> None:
        if self.beads:
            for (row, column), look in looks.items():
                for down, across in (0, 1), (1, 0):
                    if looks.get((row + down, column + across)) == look:
                        middle = row + down / 2, column + across / 2
                        self.add(_SQUARE, middle, 0.42, "#00000060")
                        self.add(_SQUARE, middle, 0.36, palette.fill(look.color))
        for spot, look in looks.items():
            self.add(self.tile, spot, 0.92, "#00000060")  # an edge, for pale colors and print
            if alpha:
                self.add(self.tile, spot, 0.72, "#ffffff")
            self.add(self.tile, spot, 0.87, palette.fill(look.color) + alpha)
            if look.symbol:
                self.add(_glyph(look.symbol), spot, 0.4, palette.ink(look.color))
