"""The lessons' figures. They are SVG, so they need no matplotlib and suit either theme."""

import math
from collections.abc import Mapping
from itertools import cycle
from typing import Any

from puzzlewidgets.core import Budget, Position, Result
from puzzlewidgets.core.arguments import any_position, kind_of
from puzzlewidgets.drawing.graph_layout import X_LABEL, XY, Y_LABEL, GraphLayout, line_opacity
from puzzlewidgets.drawing.markup import element, text
from puzzlewidgets.drawing.notebook import Picture
from puzzlewidgets.drawing.palette import COLORS, MID_GREY
from puzzlewidgets.lesson.chart import (
    LEFT,
    RIGHT,
    TEXT_SIZE,
    Axis,
    Chart,
    dot,
    polyline,
    whole_ticks,
)

# Each of these stands out from a light page and from a dark one.
BLUE = "#2b8cd6"
RED = "#e0452b"
SERIES_COLORS = BLUE, "#d97b00", COLORS["green"], COLORS["magenta"], COLORS["purple"]
SERIES_DASHES = "none", "7 4", "2 3", "10 3 2 3"  # to tell lines apart without color
SAMPLE_LINE = (-14, 0), (14, 0)  # for a legend


def draw_boards(boards: Mapping[Any, Position]) -> Picture:
    """Draw boards side by side, each above its caption.

    Parameters
    ----------
    boards : dict
        Each caption, with its position. A caption can be text, or anything else such as a move.

    Returns
    -------
    Picture
        It shows as a cell's last line, or through `display`. Its `svg` is the text of an SVG file.

    Examples
    --------
    >>> from puzzlewidgets import lesson, match3
    >>> board = match3.parse("RR.R")
    >>> lesson.draw_boards({"before": board, "after": board.replay("r0c3-left")})
    <Picture 'before; after'>
    """
    _check_dict("boards", boards, '{"the start": board}')
    scenes = []
    for caption, board in boards.items():
        scenes.append(any_position(board).scene().captioned(str(caption)))
    return Picture.of(scenes)


def draw_graph(board: Position, *, max_positions: int = 1_000) -> Picture:
    """Draw every position that a puzzle can reach as a dot, and every move as a line.

    A dot's place across is its distance from the start, and its height is its distance from a win.
    One shortest solution is marked. Positions that can never be won are crosses along the top.
    `pw.plot_graph` draws the same chart with matplotlib.

    Parameters
    ----------
    board : core.Position
        The puzzle.
    max_positions : int
        A graph with more positions is refused, since it could not be read.

    Returns
    -------
    Picture
        It shows as a cell's last line, or through `display`. Its `svg` is the text of an SVG file.

    Examples
    --------
    >>> from puzzlewidgets import lesson, match3
    >>> lesson.draw_graph(match3.parse(".RR/.BB/.BR"))
    <Picture '... dead ends: won in 3 moves'>
    """
    layout = GraphLayout(any_position(board), max_positions, Budget())
    deepest = round(max(x for x, _ in layout.places.values()))
    rows = whole_ticks(layout.farthest) if layout.to_win else {}
    if layout.dead_ends:
        rows[layout.dead_row] = "never"
    across = Axis(X_LABEL, whole_ticks(deepest))
    chart = Chart(layout.title(), layout.places.values(), across, Axis(Y_LABEL, rows), height=340)
    radius = 0.6 * math.sqrt(layout.dot_area)
    _draw_moves(chart, layout)
    _draw_positions(chart, layout, radius)
    _draw_path(chart, layout, radius + 2.5)
    return chart.picture()


def draw_layers(results: Mapping[Any, Result]) -> Picture:
    """Chart how many boards each search kept at each depth, on a logarithmic scale.

    The layer of the win is left out, since a search stops partway through it.

    Parameters
    ----------
    results : dict
        Each label for the legend, with the result of a search.

    Returns
    -------
    Picture
        It shows as a cell's last line, or through `display`. Its `svg` is the text of an SVG file.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import lesson, match3
    >>> board = match3.parse("R...R...R")
    >>> lesson.draw_layers({"plain BFS": pw.readable_solve(board), "pruned": match3.solve(board)})
    <Picture 'Boards kept at each depth'>
    """
    _check_dict("results", results, '{"BFS": pw.readable_solve(board)}')
    series = {str(label): _layer_points(result) for label, result in results.items()}
    points = [point for line in series.values() for point in line]
    deepest = round(max(depth for depth, _ in points))
    highest_power = max(1, math.ceil(max(power for _, power in points)))
    across = Axis("Depth", whole_ticks(deepest))
    up = Axis("Boards kept (log scale)", {n: _power_of_ten(n) for n in range(highest_power + 1)})
    chart = Chart("Boards kept at each depth", points, across, up, height=260)
    for power in up.ticks:
        _, y = chart.pixel((0, power))
        chart.parts.append(polyline([(LEFT, y), (RIGHT, y)], stroke=MID_GREY, opacity=0.2))
    for label, color, dashes in zip(series, cycle(SERIES_COLORS), cycle(SERIES_DASHES)):
        style: dict[str, Any] = {"stroke": color, "stroke_width": 2, "stroke_dasharray": dashes}
        pixels = [chart.pixel(point) for point in series[label]]
        chart.parts.append(polyline(pixels, **style))
        chart.parts += [dot(pixel, 4.5, fill=color) for pixel in pixels]
        chart.explain(label, polyline(SAMPLE_LINE, **style) + dot((0, 0), 4.5, fill=color))
    return chart.picture()


def _check_dict(name: str, value: Any, example: str) -> None:
    if not isinstance(value, Mapping):
        raise TypeError(f"{name} must be a dict, such as {example}, but got {kind_of(value)}.")
    if not value:
        raise ValueError(f"{name} is empty; give at least one, as in {example}.")


def _draw_moves(chart: Chart, layout: GraphLayout) -> None:
    lines = [polyline(map(chart.pixel, ends)) for ends in layout.lines()]
    opacity = f"{line_opacity(len(lines)):.2f}"
    chart.parts.append(element("g", "".join(lines), stroke=MID_GREY, stroke_opacity=opacity))


def _draw_positions(chart: Chart, layout: GraphLayout, radius: float) -> None:
    if layout.to_win:
        dots = [dot(chart.pixel(layout.places[position]), radius) for position in layout.to_win]
        chart.parts.append(element("g", "".join(dots), fill=BLUE))
        chart.explain("can be won", dot((0, 0), 5, fill=BLUE))
    if layout.dead_ends:
        for position in layout.dead_ends:
            chart.parts.append(_cross(chart.pixel(layout.places[position]), 0.8 * radius))
        chart.explain("dead end", _cross((0, 0), 4))


def _draw_path(chart: Chart, layout: GraphLayout, radius: float) -> None:
    """Mark the start, and a shortest path from it if there is one."""
    pixels = [chart.pixel(layout.places[position]) for position in layout.shortest_path()]
    if pixels:
        style: dict[str, Any] = {"fill": "none", "stroke": RED, "stroke_width": 2.5}
        rings = "".join(dot(pixel, radius) for pixel in pixels)
        chart.parts.append(element("g", polyline(pixels) + rings, **style))
        chart.explain("a shortest path", element("g", polyline(SAMPLE_LINE), **style))
    for word, place in layout.landmarks().items():
        x, y = chart.pixel(place)
        chart.parts.append(text(word, x - 26, y + 24, font_size=TEXT_SIZE, font_weight="bold"))


def _cross(pixel: XY, reach: float) -> str:
    x, y = pixel
    falling = polyline([(x - reach, y - reach), (x + reach, y + reach)])
    rising = polyline([(x - reach, y + reach), (x + reach, y - reach)])
    return element("g", falling + rising, stroke=MID_GREY, stroke_width=min(1.8, reach / 2))


def _layer_points(result: Result) -> list[XY]:
    """Each depth, with the logarithm of its count."""
    if not isinstance(result, Result):
        raise TypeError(f"Expected a result, as from pw.readable_solve, but got {kind_of(result)}.")
    layers = result.stats.layers
    if result.fewest:
        layers = layers[: result.fewest]
    if not any(layers):
        raise ValueError("This search counted no layers; use pw.readable_solve(board) instead.")
    return [(depth, math.log10(count)) for depth, count in enumerate(layers) if count]


def _power_of_ten(power: int) -> str:
    if power < 5:
        return f"{10**power:,}"
    return "10" + str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))  # to fit
