"""A heatmap's labels, which fit its cells at any size of figure."""

import math
from functools import lru_cache
from typing import Any

from matplotlib.backend_bases import RendererBase
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.ticker import FixedLocator

LARGEST_LABEL = 9  # points
SMALLEST_WITH_SIGN = 6  # below this size, a label gives up its percent sign for larger digits


class CellLabel(Text):
    """Text that fits its cell, whose size is known only when the figure is laid out and drawn."""

    def __init__(self, x: float, y: float, text: str, ink: str, panel: list[str]) -> None:
        super().__init__(x, y, text, color=ink, ha="center", va="center", size=LARGEST_LABEL)
        self._whole = text
        self._panel = panel  # every text of its panel, since they all get one size
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        corners = self.get_transform().transform([(0, 0), (1, 1)])
        width, height = abs(corners[1] - corners[0]) / renderer.points_to_pixels(1)
        text = self._whole
        size = _size_to_fit(frozenset(self._panel), width)
        if size < SMALLEST_WITH_SIGN:
            text = text.replace("%", "")
            size = _size_to_fit(frozenset(x.replace("%", "") for x in self._panel), width)
        self.set_text(text)
        self.set_fontsize(max(1, min(size, 0.9 * height, LARGEST_LABEL)))
        super().draw(renderer)


class SpacedTicks(FixedLocator):
    """A tick under each column, or under every second or third if their names would touch."""

    def __init__(self, names: list[str]) -> None:
        self._centers = [column + 0.5 for column in range(len(names))]
        super().__init__(self._centers)
        self._names = frozenset(names)

    def __call__(self) -> Any:
        axis: Any = self.axis
        column_width = axis.axes.bbox.width * 72 / axis.figure.dpi / len(self._centers)
        font_size = axis.majorTicks[0].label1.get_fontsize()
        step = math.ceil(font_size / _size_to_fit(self._names, column_width))
        return self._centers[::step]


def _size_to_fit(texts: frozenset[str], width: float) -> float:
    """The font size at which the widest text leaves a margin in a cell of this width, in points."""
    return 0.85 * width / _widest(texts)


@lru_cache(maxsize=64)
def _widest(texts: frozenset[str]) -> float:
    """Its width at a font size of 1."""
    return max(TextPath((0, 0), text, size=1).get_extents().x1 for text in texts)
