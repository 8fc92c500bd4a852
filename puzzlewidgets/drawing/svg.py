"""Paint scenes as SVG, for light and dark pages alike. Lengths are pixels."""

from collections.abc import Sequence

from puzzlewidgets.core import Scene
from puzzlewidgets.drawing import markup
from puzzlewidgets.drawing.markup import LINE_SPACING, element, number
from puzzlewidgets.drawing.stamps import (
    ACROSS,
    CORNER,
    RING_HOLE,
    SLASH,
    WIDEST_GLYPH,
    Shape,
    Stamp,
    bounds,
    in_layers,
    stamps,
)

LARGEST_CELL = 32
TALLEST_BOARD = 330
WIDEST_BOARD = 400
WIDEST_STRIP = 830
NARROWEST_CAPTION = 136  # so that a few words fit on a line
NARROWEST_HEADING = 230
CAPTION_SIZE = 13
HEADING_SIZE = 14
MARGIN = 8  # around each scene
CAPITAL_HEIGHT = 0.73  # as a share of the font's size
SYMBOL_MIDDLE = 0.3  # the centre of a symbol such as ● is this far above the baseline
BOLD_WIDTH = 1.13  # how much wider bold text is


def scenes_svg(scenes: Sequence[Scene], heading: str = "") -> str:
    """The scenes side by side, each above its caption, as an <svg> for a file or a page."""
    across = max(1, min(len(scenes), ACROSS))
    boxes = [bounds(scene) for scene in scenes]
    wide = max((width for _, _, width, _ in boxes), default=1)
    tall = max((height for _, _, _, height in boxes), default=1)
    cell = min(
        LARGEST_CELL, TALLEST_BOARD / tall, WIDEST_BOARD / wide, WIDEST_STRIP / across / wide
    )
    column = wide * cell
    if any(scene.caption for scene in scenes):
        column = max(column, NARROWEST_CAPTION)
    width = across * (column + 2 * MARGIN)

    parts = []
    top: float = MARGIN
    if heading:
        width = max(width, NARROWEST_HEADING)
        lines = markup.wrap(heading, width - 2 * MARGIN, HEADING_SIZE)
        parts.append(markup.paragraph(lines, MARGIN, top, HEADING_SIZE, anchor="start"))
        top += len(lines) * HEADING_SIZE * LINE_SPACING + MARGIN
    for first in range(0, len(scenes), across):
        below = top + tall * cell
        most_lines = 0
        for i, scene in enumerate(scenes[first : first + across]):
            middle = (i + 0.5) * (column + 2 * MARGIN)
            parts += _board(scene, middle, top, cell)
            lines = markup.wrap(scene.caption, column, CAPTION_SIZE)
            if lines:
                parts.append(markup.paragraph(lines, middle, below, CAPTION_SIZE))
            most_lines = max(most_lines, len(lines))
        top = below + most_lines * CAPTION_SIZE * LINE_SPACING + MARGIN
    return markup.document(parts, width, top, description(scenes, heading))


def description(scenes: Sequence[Scene], heading: str = "") -> str:
    """What a screen reader says of that picture."""
    names = [scene.caption or "A {}×{} board".format(*scene.size) for scene in scenes]
    return heading or "; ".join(names) or "No boards"


def _board(scene: Scene, middle: float, top: float, cell: float) -> list[str]:
    """One group for each kind of stamp."""
    box_left, box_top, box_width, _ = bounds(scene)
    first_x = middle - (box_left + box_width / 2) * cell
    first_y = top - box_top * cell
    groups = []
    for stamp, places in in_layers(stamps(scene, _bold_width)):
        size = stamp.size * cell
        figures = [
            _figure(stamp.shape, first_x + x * cell, first_y + y * cell, size) for x, y in places
        ]
        groups.append(element("g", "".join(figures), **_style(stamp, size)))
    return groups


def _style(stamp: Stamp, size: float) -> dict[str, str | float]:
    shape = stamp.shape
    color = markup.safe_color(stamp.color_for_any_theme())
    if shape.hollow:
        return {"fill": "none", "stroke": color, "stroke_width": _ring_thickness(size)}
    if shape.kind == "words":
        return {"fill": color, "font_weight": "bold", "font_size": size}
    if shape.kind == "glyph":
        font_size = _glyph_size(shape.text, size)
        return {
            "fill": color,
            "font_weight": "bold",
            "font_size": font_size,
            "text_anchor": "middle",
        }
    return {"fill": color}


def _figure(shape: Shape, x: float, y: float, size: float) -> str:
    if shape.kind == "words":
        return markup.text(shape.text, x, y)
    if shape.kind == "glyph":
        middle = CAPITAL_HEIGHT / 2 if shape.text.isalnum() else SYMBOL_MIDDLE
        baseline = y + middle * _glyph_size(shape.text, size)
        return markup.text(shape.text, x, baseline)
    if shape.kind == "slash":
        length, thickness = SLASH
        turn = f"rotate(-45 {number(x)} {number(y)})"
        return _rectangle(x, y, length * size, thickness * size, transform=turn)
    if shape.hollow:
        size -= _ring_thickness(size)  # half of a stroke lies outside its shape
    if shape.kind == "circle":
        return element("circle", cx=x, cy=y, r=size / 2)
    return _rectangle(x, y, size, size, rx=CORNER * size)


def _rectangle(x: float, y: float, width: float, height: float, **more: str | float) -> str:
    """A rectangle whose centre is (x, y)."""
    left = x - width / 2
    top = y - height / 2
    return element("rect", "", x=left, y=top, width=width, height=height, **more)


def _ring_thickness(size: float) -> float:
    return size * (1 - RING_HOLE) / 2


def _glyph_size(text: str, height: float) -> float:
    """The font size that makes text this tall, or less if it would be too wide."""
    return height / max(CAPITAL_HEIGHT, _bold_width(text) / WIDEST_GLYPH)


def _bold_width(text: str) -> float:
    return BOLD_WIDTH * markup.text_width(text)
