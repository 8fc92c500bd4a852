"""The boards of one page, drawn so that a PDF stores each shape once and then only its places."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from puzzlewidgets.drawing.canvas import Stamps, in_layers


class Boards(Artist):
    """Lengths are points from the page's bottom left corner, which are a PDF's own units."""

    def __init__(self) -> None:
        super().__init__()
        self._stamps: Stamps = {}

    def add(self, stamps: Stamps, x: float, y: float, cell: float) -> None:
        """Add a scene whose cells are `cell` wide, the first centred on (x, y)."""
        for stamp, places in stamps.items():
            sized = stamp._replace(size=round(stamp.size * cell, 2))
            on_page = [(x + across * cell, y - down * cell) for across, down in places]
            self._stamps.setdefault(sized, []).extend(on_page)

    def draw(self, renderer: RendererBase) -> None:
        style = renderer.new_gc()
        style.set_linewidth(0)
        for stamp, places in in_layers(self._stamps):
            size = Affine2D().scale(stamp.size, -stamp.size)
            points = Path(np.round(places, 2))  # short numbers keep the file small
            # matplotlib stores a marker once in the file, and any other path at each use.
            color = to_rgba(stamp.color)
            renderer.draw_markers(style, stamp.shape, size, points, Affine2D(), color)
        style.restore()
