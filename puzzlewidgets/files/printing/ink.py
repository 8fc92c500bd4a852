"""The boards and words of one page, written straight to a PDF.

A book has tens of thousands of shapes, of a few kinds. The file stores each kind once, and then
only its places. matplotlib's own artists would store every shape, and measure every line of text.
"""

from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Affine2D

from puzzlewidgets.drawing.canvas import path_of
from puzzlewidgets.drawing.stamps import Stamps, in_layers


class Words(NamedTuple):
    """One line, which starts on the baseline at (x, y)."""

    x: float
    y: float
    text: str
    font: FontProperties
    color: str


class Ink(Artist):
    """Lengths are points from the page's bottom left corner, which are a PDF's own units."""

    def __init__(self) -> None:
        super().__init__()
        self.words: list[Words] = []
        self._stamps: Stamps = {}

    def add_scene(self, stamps: Stamps, x: float, y: float, cell: float) -> None:
        """Add a scene whose cells are `cell` wide, the first centred on (x, y)."""
        for stamp, places in stamps.items():
            sized = stamp._replace(size=round(stamp.size * cell, 2))
            on_page = [(x + across * cell, y - down * cell) for across, down in places]
            self._stamps.setdefault(sized, []).extend(on_page)

    def draw(self, renderer: Any) -> None:
        """`renderer` must be that of matplotlib's PDF backend."""
        style = renderer.new_gc()
        style.set_linewidth(0)
        for stamp, places in in_layers(self._stamps):
            renderer.check_gc(style, to_rgba(stamp.color))
            outline = path_of(stamp.shape)
            size = Affine2D().scale(stamp.size, -stamp.size)
            # Nothing is stroked, so `lw` only keeps a margin around the shape.
            shape = renderer.file.markerObject(
                outline, size, fill=True, stroke=False, lw=1, joinstyle="round", capstyle="butt"
            )
            # In PDF's words: save the state, move to the place, draw the shape, and restore.
            use = b"q 1 0 0 1 %.2f %.2f cm " + shape.pdfRepr() + b" Do Q\n"
            renderer.file.write(b"".join(use % place for place in places))
        for x, y, text, font, color in self.words:
            style.set_foreground(color)
            renderer.draw_text(style, x, y, text, font, angle=0)
        style.restore()
