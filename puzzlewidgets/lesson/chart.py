"""The frame of a small SVG chart: its axes, title and legend. Lengths are pixels."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from puzzlewidgets.drawing import markup
from puzzlewidgets.drawing.graph_layout import XY
from puzzlewidgets.drawing.markup import element, number, text
from puzzlewidgets.drawing.notebook import Picture
from puzzlewidgets.drawing.palette import MID_GREY

WIDTH = 620
LEFT = 88  # the edges of the area inside the axes
RIGHT = WIDTH - 12
TOP = 34
PADDING = 30  # between those edges and the outermost points
TEXT_SIZE = 14
LEGEND_LINE = 22
SAMPLE_WIDTH = 34  # of the line or dot that a legend shows before a label
MOST_TICKS = 10


class Axis(NamedTuple):
    label: str
    ticks: dict[float, str]


class Chart:
    """Axes that hold these points. Draw on them by adding SVG to `parts`."""

    def __init__(self, title: str, points: Iterable[XY], x: Axis, y: Axis, height: int) -> None:
        self.parts: list[str] = []
        self._title = title
        self._bottom = TOP + height
        self._legend: dict[str, str] = {}
        xs, ys = zip(*points, strict=True)
        self._x_span = min(*xs, *x.ticks), max(*xs, *x.ticks)
        self._y_span = min(*ys, *y.ticks), max(*ys, *y.ticks)
        self._draw_axes(x, y)

    def pixel(self, point: XY) -> XY:
        x, y = point
        across = _share(x, *self._x_span) * (RIGHT - LEFT - 2 * PADDING)
        up = _share(y, *self._y_span) * (self._bottom - TOP - 2 * PADDING)
        return LEFT + PADDING + across, self._bottom - PADDING - up

    def explain(self, label: str, sample: str) -> None:
        """Add an entry to the legend. Its `sample` is SVG that is centred on (0, 0)."""
        self._legend[label] = sample

    def picture(self) -> Picture:
        legend = []
        x: float = LEFT
        y: float = self._bottom + 66
        for label, sample in self._legend.items():
            lines = markup.wrap(label, RIGHT - LEFT - SAMPLE_WIDTH, TEXT_SIZE) or [""]
            width = SAMPLE_WIDTH + TEXT_SIZE * markup.text_width(label)
            if x > LEFT and x + width > RIGHT:
                x = LEFT
                y += LEGEND_LINE
            legend.append(element("g", sample, transform=f"translate({number(x + 14)} {y})"))
            legend.append(markup.paragraph(lines, x + SAMPLE_WIDTH, y - 9, TEXT_SIZE, "start"))
            x += width + 20
            y += (len(lines) - 1) * LEGEND_LINE
        svg = markup.document([*self.parts, *legend], WIDTH, y + 14, self._title)
        return Picture(svg, self._title)

    def _draw_axes(self, x: Axis, y: Axis) -> None:
        bottom = self._bottom
        middle = (LEFT + RIGHT) / 2
        lines = [polyline([(LEFT, TOP), (LEFT, bottom), (RIGHT, bottom)])]
        words = [
            text(self._title, middle, TOP - 14, font_size=TEXT_SIZE + 1, font_weight="bold"),
            text(x.label, middle, bottom + 42),
            text(y.label, -(TOP + bottom) / 2, 16, transform="rotate(-90)"),
        ]
        for value, label in x.ticks.items():
            across, _ = self.pixel((value, 0))
            lines.append(polyline([(across, bottom), (across, bottom + 5)]))
            words.append(text(label, across, bottom + 20))
        for value, label in y.ticks.items():
            _, down = self.pixel((0, value))
            lines.append(polyline([(LEFT - 5, down), (LEFT, down)]))
            words.append(text(label, LEFT - 9, down + 5, text_anchor="end"))
        self.parts.append(element("g", "".join(lines), stroke=MID_GREY))
        self.parts.append(element("g", "".join(words), font_size=TEXT_SIZE, text_anchor="middle"))


def whole_ticks(highest: int) -> dict[float, str]:
    step = math.ceil((highest + 1) / MOST_TICKS)
    return {tick: str(tick) for tick in range(0, highest + 1, step)}


def polyline(pixels: Iterable[XY], **style: str | float) -> str:
    points = " ".join(f"{number(x)},{number(y)}" for x, y in pixels)
    return element("polyline", "", points=points, fill="none", **style)


def dot(pixel: XY, radius: float, **style: str | float) -> str:
    return element("circle", "", cx=pixel[0], cy=pixel[1], r=radius, **style)


def _share(value: float, low: float, high: float) -> float:
    """How far along the way from low to high the value is."""
    if low == high:
        return 0.5
    return (value - low) / (high - low)
