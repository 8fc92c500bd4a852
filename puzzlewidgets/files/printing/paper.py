"""A page to print. Lengths are inches from its top left corner, and type sizes are points."""

import textwrap
from typing import NamedTuple
from unicodedata import east_asian_width

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D

from puzzlewidgets.core import Scene
from puzzlewidgets.drawing.canvas import text_width
from puzzlewidgets.drawing.palette import MUTED
from puzzlewidgets.drawing.stamps import bounds, stamps
from puzzlewidgets.files.printing.fonts import fonts_for
from puzzlewidgets.files.printing.ink import Ink, Words

PAPERS = {"a4": (8.27, 11.69), "letter": (8.5, 11)}
MARGIN = 0.6
LARGEST_CELL = 0.5
POINTS = 72  # to an inch
LINE_SPACING = 1.3


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def inset(
        self, *, top: float = 0, bottom: float = 0, left: float = 0, right: float = 0
    ) -> "Box":
        width = self.width - left - right
        height = self.height - top - bottom
        return Box(self.x + left, self.y + top, width, height)

    def foot(self, height: float) -> "Box":
        return self.inset(top=self.height - height)

    def grid(self, down: int, across: int) -> list["Box"]:
        """Equal parts, in reading order."""
        width = self.width / across
        height = self.height / down
        return [
            Box(self.x + column * width, self.y + row * height, width, height)
            for row in range(down)
            for column in range(across)
        ]


class TextStyle(NamedTuple):
    size: float
    weight: str = "normal"
    color: str = "black"

    def lines(self, text: str, width: float, most: int | None = None) -> list[str]:
        """The text, broken to fit a width, and cut short after the `most` lines of a paragraph."""
        wide_letters = sum(east_asian_width(character) in "WF" for character in text)
        wide_share = wide_letters / max(1, len(text))
        # A mean letter's width, as a share of the type size. A wide one, as in Chinese, is square.
        ems = max(wide_share, 0.62 if self.weight == "bold" else 0.54)
        letters = max(4, int(width / (self.size / POINTS * ems)))
        wrapper = textwrap.TextWrapper(letters, max_lines=most, placeholder="…")
        return [line for paragraph in text.splitlines() for line in wrapper.wrap(paragraph)]

    def height(self, text: str, width: float, most: int | None = None) -> float:
        return len(self.lines(text, width, most)) * self.size / POINTS * LINE_SPACING


TITLE = TextStyle(14, "bold")
HEADING = TextStyle(9.5, "bold")
BODY = TextStyle(9)
CAPTION = TextStyle(7)
ASIDE = TextStyle(7, color=MUTED)


class Page:
    """`room` is the part of it that is still free."""

    def __init__(self, paper: str, title: str, number: int) -> None:
        width, height = PAPERS[paper]
        self.figure = Figure((width, height))
        self.unprintable = ""  # characters that no font has
        self._inches = Affine2D().scale(1, -1).translate(0, height) + self.figure.dpi_scale_trans
        self._height = height
        self._ink = Ink()
        self.figure.add_artist(self._ink)
        self.room = Box(MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN)
        self.write(Box(width / 2, height - MARGIN + 0.15, 1, 1), str(number), ASIDE)
        self.room = self.write(self.room, " ".join(title.split()), TITLE, most=2).inset(top=0.1)

    def write(self, box: Box, text: str, style: TextStyle, most: int | None = None) -> Box:
        """Write at the top of a box, and return what is left of it."""
        families, weight, lacking = fonts_for(text, style.weight)
        self.unprintable += lacking
        font = FontProperties(family=list(families), weight=weight, size=style.size)
        as_boxes = {ord(character): "□" for character in lacking}
        for i, line in enumerate(style.lines(text, box.width, most)):
            baseline = box.y + (1 + LINE_SPACING * i) * style.size / POINTS
            y = (self._height - baseline) * POINTS
            words = Words(box.x * POINTS, y, line.translate(as_boxes), font, style.color)
            self._ink.words.append(words)
        return box.inset(top=style.height(text, box.width, most))

    def blank(self, box: Box, label: str, style: TextStyle) -> None:
        """A label, and a line to write on along the foot of a box."""
        self.write(box.foot(1.4 * style.size / POINTS), label, style)
        self._line([box.x, box.x + box.width], [box.y + box.height] * 2)

    def outline(self, box: Box) -> None:
        left, right = box.x, box.x + box.width
        top, bottom = box.y, box.y + box.height
        self._line([left, right, right, left, left], [top, top, bottom, bottom, top])

    def board(self, box: Box, scene: Scene) -> None:
        """Draw a scene as large as fits, at the top of a box."""
        left, top, width, height = bounds(scene, numbers=True)
        cell = max(0.01, min(LARGEST_CELL, box.width / width, box.height / height))
        x = box.x + (box.width - cell * width) / 2 - left * cell
        y = self._height - box.y + top * cell
        placed = stamps(scene, text_width, numbers=True)
        self._ink.add_scene(placed, x * POINTS, y * POINTS, cell * POINTS)

    def _line(self, xs: list[float], ys: list[float]) -> None:
        self.figure.add_artist(Line2D(xs, ys, color="#999999", lw=0.5, transform=self._inches))
