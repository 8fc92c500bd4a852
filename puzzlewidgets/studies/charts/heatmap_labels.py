"""A heatmap's labels, which fit its cells at any size of figure."""

import math
from functools import lru_cache
from typing import Any

from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.ticker import FixedLocator

from puzzlewidgets.studies.charts import theme

SMALLEST_WITH_SIGN = 6  # points; below this, a label gives up its percent sign for larger digits


class CellLabel(Text):
    """Text that fits its cell, whose size is known only when the figure is laid out and drawn."""

    def __init__(self, x: float, y: float, text: str, ink: Any, panel: list[str]) -> None:
        self._largest = theme.SMALL_TEXT * theme.font_scale()
        super().__init__(x, y, text, color=ink, ha="center", va="center", size=self._largest)
        self._whole = text
        self._panel = panel  # every text of its panel, since they all get one size
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        corners = self.get_transform().transform([(0, 0), (1, 1)])
        width, height = abs(corners[1] - corners[0]) / renderer.points_to_pixels(1)
        text = self._whole
        size = _size_to_fit(self, self._panel, width)
        if size < SMALLEST_WITH_SIGN:
            text = text.replace("%", "")
            size = _size_to_fit(self, [other.replace("%", "") for other in self._panel], width)
        self.set_text(text)
        self.set_fontsize(max(1, min(size, 0.9 * height, self._largest)))
        super().draw(renderer)


class SpacedTicks(FixedLocator):
    """A tick under each column, or under every second or third if their names would touch."""

    def __init__(self, names: list[str]) -> None:
        self._centers = [column + 0.5 for column in range(len(names))]
        super().__init__(self._centers)
        self._names = names

    def __call__(self) -> Any:
        axis: Any = self.axis
        column_width = axis.axes.bbox.width * 72 / axis.figure.dpi / len(self._centers)
        label = axis.majorTicks[0].label1
        step = math.ceil(label.get_fontsize() / _size_to_fit(label, self._names, column_width))
        return self._centers[::step]


def _size_to_fit(label: Text, texts: list[str], width: float) -> float:
    """The size of the label's font at which the widest text leaves a margin in `width` points."""
    font_file = findfont(label.get_fontproperties())
    return 0.78 * width / _widest(frozenset(texts), font_file)


@lru_cache(maxsize=64)
def _widest(texts: frozenset[str], font_file: str) -> float:
    """Its width at a font size of 1."""
    font = FontProperties(fname=font_file)
    return max(TextPath((0, 0), text, size=1, prop=font).get_extents().x1 for text in texts)
