"""The whole graph of a puzzle's positions, as a chart."""

import math
from collections import defaultdict
from collections.abc import Iterable
from threading import Event
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.ticker import MaxNLocator

from puzzlewidgets.core import Budget, Position
from puzzlewidgets.core.arguments import any_position, check_options, whole
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.state_graph import StateGraph, depths, distances, explore
from puzzlewidgets.core.words import plural
from puzzlewidgets.drawing import palette
from puzzlewidgets.drawing.pictures import check_axes
from puzzlewidgets.studies.charts import theme

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
DISC = 0.44  # the radius, in moves, of the dots that share both distances

XY = tuple[float, float]


def plot_graph(
    position: Position,
    *,
    max_positions: int = 5_000,
    ax: Axes | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    cancel: Event | None = None,
    progress: Progress = None,
    **unknown: Any,
) -> Axes:
    """Chart every position that a puzzle can reach as a dot, and every move as a line.

    A dot's place across is its distance from the start, and its height is its distance from a win.
    One shortest solution is marked. Positions that can never be won are crosses along the top.

    Parameters
    ----------
    position : core.Position
        The puzzle.
    max_positions : int
        A graph with more positions is refused, since it could not be read.
    ax : matplotlib Axes, optional
        Where to draw. By default, in a new figure.
    time_limit, memory_limit : float or None
        Seconds and bytes. Either limit raises core.Stopped. None means no limit.
    cancel : threading.Event, optional
        Set it from another thread to stop the work.
    progress : bool or function, optional
        True shows a bar. A function is called now and then with the count of positions expanded.
    **unknown
        Any other keyword is an error.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> ax = pw.plot_graph(match3.parse(".RR/.BB/.BR"))
    """
    check_options(plot_graph, unknown, position)
    limits = limits_of(time_limit, memory_limit, cancel, progress, unknown)
    any_position(position)
    check_axes(ax)
    most = whole("max_positions", max_positions, 1)
    graph = explore(position, most + 1, Budget(**limits))
    if len(graph) > most:
        raise ValueError(
            f"This puzzle has more than {plural(most, 'position')}, too many to read in one "
            "picture. Take a smaller puzzle, raise max_positions, or watch it in SearchView."
        )
    if ax is None:
        inches = np.array([8, 5.5]) * theme.font_scale()
        _, ax = pyplot.subplots(figsize=tuple(inches), layout="constrained")
    layout = _Layout(graph)
    _draw_moves(ax, layout)
    _draw_positions(ax, layout)
    _draw_path(ax, layout, position)
    _label(ax, layout, position)
    return ax


class _Layout:
    """Where each position goes. Those with the same two distances fill a disc, as seeds do."""

    def __init__(self, graph: StateGraph) -> None:
        self.graph = graph
        self.to_win = distances(graph)
        self.dead_ends = [position for position in graph if position not in self.to_win]
        self.farthest = max(self.to_win.values(), default=0)
        dead_radius = max(DISC, self.farthest / 6)  # their discs are drawn taller
        self.dead_row = self.farthest + 0.9 + dead_radius

        discs: dict[XY, list[Position]] = defaultdict(list)
        for position, depth in depths(graph).items():
            discs[depth, self.to_win.get(position, self.dead_row)].append(position)
        alive = {center: disc for center, disc in discs.items() if center[1] != self.dead_row}
        dead = {center: disc for center, disc in discs.items() if center[1] == self.dead_row}
        self.places = _spread(alive, DISC) | _spread(dead, dead_radius)

        columns = 1 + max(x for x, _ in self.places.values())
        cell = min(460 / columns, 300 / (self.dead_row + 1))  # in points
        crowd = max(map(len, (alive or dead).values()))
        self.dot_area = min(80, max(5, 0.5 * cell**2 / crowd)) * theme.font_scale()

    def coordinates(self, positions: Iterable[Position]) -> np.ndarray:
        """A row of x and a row of y."""
        return np.array([self.places[position] for position in positions]).T


def _spread(discs: dict[XY, list[Position]], y_radius: float) -> dict[Position, XY]:
    """Each disc's positions on a sunflower's spiral about its center. The fullest fills it."""
    fullest = max(map(len, discs.values()), default=0)
    places = {}
    for (x, y), positions in discs.items():
        for i, position in enumerate(positions):
            out = math.sqrt(i / fullest)
            across = DISC * out * math.cos(i * GOLDEN_ANGLE)
            up = y_radius * out * math.sin(i * GOLDEN_ANGLE)
            places[position] = x + across, y + up
    return places


def _draw_moves(ax: Axes, layout: _Layout) -> None:
    lines = {}  # a move and its reverse share one
    for position, neighbors in layout.graph.items():
        for after in neighbors:
            if after != position:
                lines[frozenset((position, after))] = layout.places[position], layout.places[after]
    alpha = min(0.6, max(0.02, 20 / (len(lines) + 1) ** 0.7))
    ax.add_collection(LineCollection(list(lines.values()), color="grey", lw=0.5, alpha=alpha))


def _draw_positions(ax: Axes, layout: _Layout) -> None:
    area = layout.dot_area
    if layout.to_win:
        x, y = layout.coordinates(layout.to_win)
        moves = list(layout.to_win.values())
        dots = ax.scatter(x, y, area, moves, lw=0, zorder=2, label="can be won")
        dots.set_cmap("cool" if theme.is_dark() else "viridis")  # viridis starts nearly black
        dots.set_clim(0, max(1, layout.farthest))
    if layout.dead_ends:
        x, y = layout.coordinates(layout.dead_ends)
        cross: dict[str, Any] = {"marker": "x", "lw": min(1.2, 0.4 + area / 30)}
        ax.scatter(x, y, 0.7 * area, palette.MUTED, zorder=2, label="dead end", **cross)


def _draw_path(ax: Axes, layout: _Layout, start: Position) -> None:
    """Mark the start, and a shortest path from it if there is one."""
    to_win = layout.to_win
    words = {"start": start}
    if start in to_win:
        path = [start]
        while to_win[path[-1]] > 0:
            winnable = [after for after in layout.graph[path[-1]] if after in to_win]
            path.append(min(winnable, key=to_win.__getitem__))
        x, y = layout.coordinates(path)
        (line,) = ax.plot(x, y, color=palette.COLORS["red"], lw=2, label="a shortest path")
        line.set(marker="o", markersize=layout.dot_area**0.5 + 3, markerfacecolor="none")
        if len(path) > 1:
            words["win"] = path[-1]
    offset = np.array([-24, -16]) * theme.font_scale()
    for word, position in words.items():
        place = layout.places[position]
        ax.annotate(word, place, tuple(offset), textcoords="offset points", weight="bold")


def _label(ax: Axes, layout: _Layout, start: Position) -> None:
    rows = {}
    if layout.to_win:
        ticks = MaxNLocator(integer=True).tick_values(0, max(1, layout.farthest))
        rows = {tick: f"{tick:g}" for tick in ticks if tick <= layout.farthest}
    if layout.dead_ends:
        rows[layout.dead_row] = "never"
    ax.set_yticks(list(rows), list(rows.values()))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    ax.set(xlabel="Moves from the start", ylabel="Moves to a win")
    ax.margins(0.07, 0.09)
    theme.style_axes(ax, grid=False)

    verdict = "impossible"
    if start in layout.to_win:
        verdict = f"won in {plural(layout.to_win[start], 'move')}"
    positions = plural(len(layout.graph), "position")
    ax.set_title(f"{positions}, {plural(len(layout.dead_ends), 'dead end')}: {verdict}", wrap=True)

    legend = ax.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        borderaxespad=4,  # in font sizes, so that it clears the axis's label in any context
        ncols=3,
        fontsize="small",
        columnspacing=1.3,
        handlelength=1.4,
        handletextpad=0.3,
        frameon=False,
    )
    for handle in legend.legend_handles:
        if isinstance(handle, PathCollection):  # the chart's own dots may be tiny
            handle.set(sizes=[40 * theme.font_scale()], linewidth=1.2)
