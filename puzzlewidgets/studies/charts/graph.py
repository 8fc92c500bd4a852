"""The whole graph of a puzzle's positions, as a chart."""

from collections.abc import Iterable
from threading import Event
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.ticker import MaxNLocator

from puzzlewidgets.core import Budget, Position
from puzzlewidgets.core.arguments import any_position, check_options
from puzzlewidgets.core.limits import MEMORY_LIMIT, TIME_LIMIT, limits_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.drawing import palette
from puzzlewidgets.drawing.graph_layout import X_LABEL, Y_LABEL, GraphLayout, line_opacity
from puzzlewidgets.drawing.pictures import check_axes
from puzzlewidgets.studies.charts import theme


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
    layout = GraphLayout(position, max_positions, Budget(**limits))
    if ax is None:
        inches = np.array([8, 5.5]) * theme.font_scale()
        _, ax = pyplot.subplots(figsize=tuple(inches), layout="constrained")
    _draw_moves(ax, layout)
    _draw_positions(ax, layout)
    _draw_path(ax, layout)
    _label(ax, layout)
    return ax


def _coordinates(layout: GraphLayout, positions: Iterable[Position]) -> np.ndarray:
    """A row of x and a row of y."""
    return np.array([layout.places[position] for position in positions]).T


def _draw_moves(ax: Axes, layout: GraphLayout) -> None:
    lines = layout.lines()
    ax.add_collection(LineCollection(lines, color="grey", lw=0.5, alpha=line_opacity(len(lines))))


def _draw_positions(ax: Axes, layout: GraphLayout) -> None:
    area = layout.dot_area * theme.font_scale()
    if layout.to_win:
        x, y = _coordinates(layout, layout.to_win)
        moves = list(layout.to_win.values())
        dots = ax.scatter(x, y, area, moves, lw=0, zorder=2, label="can be won")
        dots.set_cmap("cool" if theme.is_dark() else "viridis")  # viridis starts nearly black
        dots.set_clim(0, max(1, layout.farthest))
    if layout.dead_ends:
        x, y = _coordinates(layout, layout.dead_ends)
        cross: dict[str, Any] = {"marker": "x", "lw": min(1.2, 0.4 + area / 30)}
        ax.scatter(x, y, 0.7 * area, palette.MUTED, zorder=2, label="dead end", **cross)


def _draw_path(ax: Axes, layout: GraphLayout) -> None:
    """Mark the start, and a shortest path from it if there is one."""
    path = layout.shortest_path()
    if path:
        area = layout.dot_area * theme.font_scale()
        x, y = _coordinates(layout, path)
        (line,) = ax.plot(x, y, color=palette.COLORS["red"], lw=2, label="a shortest path")
        line.set(marker="o", markersize=area**0.5 + 3, markerfacecolor="none")
    offset = np.array([-24, -16]) * theme.font_scale()
    for word, place in layout.landmarks().items():
        ax.annotate(word, place, tuple(offset), textcoords="offset points", weight="bold")


def _label(ax: Axes, layout: GraphLayout) -> None:
    rows = {}
    if layout.to_win:
        ticks = MaxNLocator(integer=True).tick_values(0, max(1, layout.farthest))
        rows = {tick: f"{tick:g}" for tick in ticks if tick <= layout.farthest}
    if layout.dead_ends:
        rows[layout.dead_row] = "never"
    ax.set_yticks(list(rows), list(rows.values()))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    ax.set(xlabel=X_LABEL, ylabel=Y_LABEL)
    ax.margins(0.07, 0.09)
    theme.style_axes(ax, grid=False)
    ax.set_title(layout.title(), wrap=True)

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
