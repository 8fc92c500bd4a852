"""Curves and bars of a puzzle table. Each takes the table first and `ax`, and returns the axes.

With `col` or `row` there is a panel for each value, and the axes come as a 2-D array.
"""

import textwrap
from typing import Any, Final

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullFormatter

from puzzlewidgets.studies.charts import theme
from puzzlewidgets.studies.charts.facets import (
    Facets,
    HueSeries,
    check_table,
    given,
    label_of,
    levels,
    name_of,
)
from puzzlewidgets.studies.rates import board_numbers, percent, solvability

WEDGE: Final = 11  # matplotlib's CARETDOWNBASE, which hangs from its point


def plot_rates(
    table: pd.DataFrame,
    *,
    x: str,
    hue: str | None = None,
    col: str | None = None,
    row: str | None = None,
    log: bool = False,
    ax: Axes | None = None,
) -> Any:
    """Chart the solvable share against one parameter, in a band that shows its 95% interval.

    Parameters
    ----------
    table : DataFrame
        A puzzle table from `sweep`.
    x : str
        The column to put across.
    hue : str, optional
        A column. Each of its values gets a curve of its own.
    col, row : str, optional
        Columns of the table. Each of their values gets a panel of its own.
    log : bool
        Whether to use a log scale, which tells rare rates apart.
    ax : matplotlib Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    Axes
        With `col` or `row`, a 2-D array of them.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.sweep(match3, vary={"blocks": [9, 12], "colors": [2, 3]}, samples=30)
    >>> ax = pw.plot_rates(table, x="blocks", hue="colors")
    """
    check_table(table, "status", x, hue, col, row)
    all_rates = solvability(table, by=given(x, hue, col, row))
    facets = Facets(table, x=x, hue=hue, col=col, row=row, ax=ax)
    _set_labels(facets, x, "Solvable, with 95% interval")
    for panel, rows in facets.panels():
        panel_rates = solvability(rows, by=given(x, hue)).dropna(subset=x)
        for series, rates in facets.by_series(panel_rates):
            places = _places(table, x, rates[x])
            off_scale = (rates["rate"] == 0) & log  # a log scale has no zero
            shown = rates["rate"].mask(off_scale)
            _draw_curve(panel, series, places, shown, rates["low"], rates["high"])
            if off_scale.any():
                bounds = rates["high"][off_scale]
                panel.scatter(places[off_scale], bounds, marker=WEDGE, color=series.color)
                facets.notes.append("▼ No board was solved; the marker shows the 95% upper bound.")
            if rates["unknown"].any():
                facets.notes.append("Searches that stopped without an answer widen the bands.")
    limits = _log_limits(all_rates) if log else (-0.02, 1.02)
    _set_scales(facets, x, log=log, limits=limits, in_percent=True)
    return facets.finish()


def plot_lengths(
    table: pd.DataFrame,
    *,
    hue: str | None = None,
    col: str | None = None,
    row: str | None = None,
    log: bool = False,
    ax: Axes | None = None,
) -> Any:
    """Chart what share of the solved puzzles need each number of moves.

    Parameters
    ----------
    table : DataFrame
        A puzzle table.
    hue : str, optional
        A column. Each of its values gets bars of its own, which add up to 100%.
    col, row : str, optional
        Columns of the table. Each of their values gets a panel of its own.
    log : bool
        Whether to use a log scale for the shares.
    ax : matplotlib Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    Axes
        With `col` or `row`, a 2-D array of them.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.sweep(match3, vary={"blocks": [9, 12], "colors": [2, 3]}, samples=30)
    >>> ax = pw.plot_lengths(table, hue="colors")
    """
    check_table(table, "fewest", hue, col, row)
    facets = Facets(table, hue=hue, col=col, row=row, ax=ax)
    _set_labels(facets, "fewest", "Share of solved puzzles")
    for panel, rows in facets.panels():
        shares = {}
        for series, own in facets.by_series(rows.dropna(subset="fewest")):
            lengths = own["fewest"][~board_numbers(own).duplicated()].astype(int)
            shares[facets.series.index(series)] = lengths.value_counts(normalize=True)
        if shares:
            _draw_bars(panel, facets.series, shares)
        else:
            panel.text(0.5, 0.5, "No puzzle was solved", ha="center", transform=panel.transAxes)
    log = log and any(panel.containers for panel in facets.axes.flat)  # an empty one would warn
    _set_scales(facets, "fewest", log=log, in_percent=True)
    return facets.finish()


def plot_effort(
    table: pd.DataFrame,
    *,
    x: str = "fewest",
    hue: str | None = None,
    col: str | None = None,
    row: str | None = None,
    log: bool = True,
    ax: Axes | None = None,
) -> Any:
    """Chart how many positions the solver expanded: the median, and the middle half as a band.

    Parameters
    ----------
    table : DataFrame
        A puzzle table.
    x : str
        The column to put across. By default, the length of the shortest solution.
    hue : str, optional
        A column. Each of its values gets a curve of its own.
    col, row : str, optional
        Columns of the table. Each of their values gets a panel of its own.
    log : bool
        Whether to use a log scale for the positions.
    ax : matplotlib Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    Axes
        With `col` or `row`, a 2-D array of them.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.sweep(match3, vary={"blocks": [9, 12], "colors": [2, 3]}, samples=30)
    >>> ax = pw.plot_effort(table, hue="blocks")
    """
    check_table(table, "expanded", x, hue, col, row)
    facets = Facets(table, x=x, hue=hue, col=col, row=row, ax=ax)
    _set_labels(facets, x, "Positions expanded\n(median and middle half)")
    for panel, rows in facets.panels():
        for series, own in facets.by_series(rows.dropna(subset=[x, "expanded"])):
            boards = own[~own[[x]].assign(_board=board_numbers(own)).duplicated()]
            work = boards["expanded"].astype(float).clip(lower=1 if log else 0)  # log has no zero
            by_x = work.groupby(boards[x], observed=True)
            low, median, high = by_x.quantile(0.25), by_x.median(), by_x.quantile(0.75)
            _draw_curve(panel, series, _places(table, x, median.index), median, low, high)
    _set_scales(facets, x, log=log)
    return facets.finish()


def _draw_curve(ax: Axes, series: HueSeries, places: Any, middle: Any, low: Any, high: Any) -> None:
    """A line in a band. It breaks where `middle` is missing."""
    look = {"color": series.color, "marker": series.marker, "markeredgecolor": ax.get_facecolor()}
    middle = np.asarray(middle, float)
    gaps = np.isnan(middle)
    first_line = len(ax.lines)
    if gaps.all():
        ax.plot([], [], **look)  # for the legend; seaborn fails on a line of no points
    else:
        # Each stretch is a unit, or seaborn would join the points on either side of a gap.
        stretch = gaps.cumsum()
        sns.lineplot(x=places, y=middle, units=stretch, estimator=None, legend=False, ax=ax, **look)
    ax.lines[first_line].set_label(_legend_label(series))
    # The bounds are worked out from the boards, so they can't come from seaborn's `errorbar`.
    thickness = 6 if len(places) == 1 else 0  # a band of one point has no area
    ax.fill_between(places, low, high, color=series.color, alpha=0.18, linewidth=thickness)


def _draw_bars(
    ax: Axes, all_series: list[HueSeries], heights: dict[int, "pd.Series[float]"]
) -> None:
    """Bars side by side at whole numbers. `heights` has those of each series, by its index."""
    bars = pd.concat(heights, names=["series", "x"]).reset_index(name="height")
    spacing = min(np.diff(np.unique(bars["x"])), default=1)  # seaborn's unit of width
    sns.barplot(
        bars,
        x="x",
        y="height",
        hue="series",
        hue_order=range(len(all_series)),
        palette={index: series.color for index, series in enumerate(all_series)},
        saturation=1,
        edgecolor=ax.get_facecolor(),
        native_scale=True,
        dodge=True,
        width=0.85 / spacing,
        errorbar=None,
        legend=False,
        ax=ax,
    )
    for series, drawn in zip(all_series, ax.containers[-len(all_series) :], strict=True):
        if drawn:
            drawn.set_label(_legend_label(series))


def _legend_label(series: HueSeries) -> str | None:
    if series.value is None:
        return None
    name = name_of(series.value)
    return f" {name}" if name.startswith("_") else name  # a legend leaves out "_name"


def _is_numeric(table: pd.DataFrame, x: str) -> bool:
    return pd.api.types.is_numeric_dtype(table[x]) and not pd.api.types.is_bool_dtype(table[x])


def _places(table: pd.DataFrame, x: str, values: Any) -> Any:
    """Where values of `x` go on its axis. Those that are not numbers go at 0, 1, 2 and so on."""
    if _is_numeric(table, x):
        return np.array(list(values), float)
    order = levels(table, x)
    return np.array([order.index(value) for value in values], float)


def _log_limits(rates: pd.DataFrame) -> tuple[float, float]:
    """Limits that hold every interval. One that starts at 0 gets some room under its top."""
    lowest = rates["low"].where(rates["low"] > 0, rates["high"] / 4).min()
    return lowest / 1.3, min(1.15, 2 * rates["high"].max())


def _set_labels(facets: Facets, x: str, ylabel: str) -> None:
    """Call this before seaborn, which would hide the labels of a shared axis that has none yet."""
    inches = facets.axes[0, 0].bbox.height / facets.figure.dpi
    if inches < 2.3 * theme.font_scale():  # too low for the label on one line
        ylabel = "\n".join(textwrap.fill(line, 16) for line in ylabel.splitlines())
    for ax in facets.axes.flat:
        ax.set(xlabel=label_of(x), ylabel=ylabel)


def _set_scales(
    facets: Facets,
    x: str,
    *,
    log: bool,
    limits: tuple[float, float] | None = None,
    in_percent: bool = False,
) -> None:
    """Give every panel its scale, ticks and grid."""
    for ax in facets.axes.flat:
        if log:
            ax.set_yscale("log")
        if limits:
            ax.set_ylim(limits)
        if in_percent:
            _tick_in_percent(ax)
        _tick_values(ax, facets.table, x)
        theme.style_axes(ax)


def _tick_in_percent(ax: Axes) -> None:
    ax.yaxis.set_major_formatter(lambda rate, _: percent(round(rate, 12)))
    low, high = ax.get_ylim()
    narrow = ax.get_yscale() == "log" and high < 10 * low  # it may hold no power of ten
    ax.yaxis.set_minor_formatter(ax.yaxis.get_major_formatter() if narrow else NullFormatter())


def _tick_values(ax: Axes, table: pd.DataFrame, x: str) -> None:
    if not _is_numeric(table, x):
        names = [name_of(value) for value in levels(table, x)]
        ax.set_xticks(range(len(names)), names)
    elif (table[x].dropna() % 1 == 0).all():
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
