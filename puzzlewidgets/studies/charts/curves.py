"""Curves and bars of a puzzle table. Each takes the table first and `ax`, and returns the axes.

With `col` or `row` there is a panel for each value, and the axes come as a 2-D array.
"""

import textwrap
from collections.abc import Iterator
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullFormatter

from puzzlewidgets.studies.charts.facets import (
    Series,
    chartable,
    label_of,
    levels,
    name_of,
    panels,
    series,
)
from puzzlewidgets.studies.rates import board_numbers, percent, solvability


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
    """The solvable share against `x`, in a band that shows its 95% interval."""
    chartable(table, "status", x, hue, col, row)
    every = solvability(table, by=[name for name in (x, hue, col, row) if name])
    floor = every["low"].where(every["low"] > 0, every["high"] / 4).min()

    def draw(rows: pd.DataFrame, ax: Axes) -> Iterator[str]:
        for look, some in _each(ax, table, rows, hue):
            rates = solvability(some, by=x).dropna(subset=x)
            at, never = _places(table, x, rates[x]), log & (rates["rate"] == 0)
            _curve(ax, look, at, rates["rate"].mask(never), rates["low"], rates["high"])
            if never.any():
                ax.scatter(at[never], rates["high"][never], marker=11, color=look.color)
                yield "A wedge hangs from the upper bound where no board was solved."
            if rates["unknown"].any():
                yield "Unknown boards widen the bands."
        if log:
            ax.set(yscale="log", ylim=(floor / 1.3, min(1.15, 2 * every["high"].max())))
        else:
            ax.set_ylim(-0.02, 1.02)
        _finish(ax, table, x, hue, "Solvable, with 95% interval")
        _in_percent(ax)

    return panels(draw, table, [x, hue], col=col, row=row, ax=ax)


def plot_lengths(
    table: pd.DataFrame,
    *,
    hue: str | None = None,
    col: str | None = None,
    row: str | None = None,
    log: bool = False,
    ax: Axes | None = None,
) -> Any:
    """How the solved boards spread over shortest lengths, as a share of each `hue` group."""
    chartable(table, "fewest", hue, col, row)

    def draw(rows: pd.DataFrame, ax: Axes) -> list[str]:
        looks = series(ax.figure, table, hue)
        width = 0.85 / len(looks)
        for look, some in _each(ax, table, rows.dropna(subset="fewest"), hue):
            lengths = some["fewest"][~board_numbers(some).duplicated()].astype(int)
            shares = lengths.value_counts(normalize=True).sort_index()
            at = shares.index + width * (looks.index(look) - (len(looks) - 1) / 2)
            ax.bar(at, shares, width, color=look.color, edgecolor="white", label=_label(look))
        if rows["fewest"].isna().all():
            ax.text(0.5, 0.5, "No puzzle was solved", ha="center", transform=ax.transAxes)
        elif log:
            ax.set_yscale("log")
        _finish(ax, table, "fewest", hue, "Share of solved puzzles")
        _in_percent(ax)
        return []

    return panels(draw, table, [hue], col=col, row=row, ax=ax)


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
    """Positions expanded against depth: the median, in a band that holds the middle half."""
    chartable(table, "expanded", x, hue, col, row)

    def draw(rows: pd.DataFrame, ax: Axes) -> list[str]:
        for look, some in _each(ax, table, rows.dropna(subset=[x, "expanded"]), hue):
            some = some[~some[[x]].assign(_board=board_numbers(some)).duplicated()]
            work = some["expanded"].astype(float).clip(lower=int(log))  # a log axis has no zero
            middle, low, high = (
                work.groupby(some[x], observed=True).quantile(q) for q in (0.5, 0.25, 0.75)
            )
            _curve(ax, look, _places(table, x, middle.index), middle, low, high)
        ax.set_yscale("log" if log else "linear")
        _finish(ax, table, x, hue, "Positions expanded\n(median and middle half)")
        return []

    return panels(draw, table, [x, hue], col=col, row=row, ax=ax)


def _each(
    ax: Axes, table: pd.DataFrame, rows: pd.DataFrame, hue: str | None
) -> Iterator[tuple[Series, pd.DataFrame]]:
    """A panel's rows by series. The looks come from the whole table."""
    for look in series(ax.figure, table, hue):
        if len(some := rows[rows[hue].isin([look.level])] if hue else rows):
            yield look, some


def _numeric(table: pd.DataFrame, x: str) -> bool:
    return pd.api.types.is_numeric_dtype(table[x]) and not pd.api.types.is_bool_dtype(table[x])


def _places(table: pd.DataFrame, x: str, values: Any) -> Any:
    """Where values of `x` go on its axis. Those that are no numbers take turns."""
    places = values if _numeric(table, x) else map(levels(table, x).index, values)
    return pd.Series(list(places), dtype=float).to_numpy()


def _curve(ax: Axes, look: Series, at: Any, middle: Any, low: Any, high: Any) -> None:
    ax.plot(at, middle, color=look.color, marker=look.marker, mec="white", label=_label(look))
    thickness = 6 if len(at) == 1 else 0  # a band of one point has no area
    ax.fill_between(at, low, high, color=look.color, alpha=0.18, linewidth=thickness)


def _label(look: Series) -> str | None:
    return None if look.level is None else name_of(look.level)


def _in_percent(ax: Axes) -> None:
    ax.yaxis.set_major_formatter(lambda rate, _: percent(round(rate, 12)))
    low, high = ax.get_ylim()
    narrow = ax.get_yscale() == "log" and high < 10 * low  # it may hold no power of ten
    ax.yaxis.set_minor_formatter(ax.yaxis.get_major_formatter() if narrow else NullFormatter())


def _finish(ax: Axes, table: pd.DataFrame, x: str, hue: str | None, ylabel: str) -> None:
    if not _numeric(table, x):
        names = [name_of(level) for level in levels(table, x)]
        ax.set_xticks(range(len(names)), names)
    elif (table[x].dropna() % 1 == 0).all():
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    if hue and (drawn := [*ax.lines, *ax.containers]):
        ax.legend(handles=drawn, title=label_of(hue), frameon=False)
    if ax.figure.bbox.height < 3 * ax.figure.dpi:  # too low for the label on one line
        ylabel = "\n".join(textwrap.fill(line, 16) for line in ylabel.splitlines())
    ax.set(xlabel=label_of(x), ylabel=ylabel, axisbelow=True)
    ax.grid(axis="y", alpha=0.25)
    sns.despine(ax=ax)
