"""The solvable share over two parameters, with each cell that has less to say marked as such."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, LogNorm, Normalize
from matplotlib.patches import Rectangle
from pandas.api.types import is_numeric_dtype

from puzzlewidgets.studies.charts import theme
from puzzlewidgets.studies.charts.facets import (
    Facets,
    check_table,
    given,
    label_of,
    levels,
    name_of,
)
from puzzlewidgets.studies.charts.heatmap_labels import CellLabel, SpacedTicks
from puzzlewidgets.studies.rates import (
    NO_SUCH_BOARD,
    SOME_UNKNOWN,
    THIN,
    THIN_NOTE,
    percent,
    solvability,
)
from puzzlewidgets.studies.sweeps.grid import refusal_of
from puzzlewidgets.table.frame import games_in, parameters_in, records
from puzzlewidgets.table.rows import parameters_for

EMPTY_CELL_INK = "0.45"  # a grey that shows on light and on dark


def plot_heatmap(
    table: pd.DataFrame,
    *,
    x: str,
    y: str,
    col: str | None = None,
    row: str | None = None,
    log: bool = False,
    ax: Axes | None = None,
) -> Any:
    """Chart the solvable share for each pair of values of two parameters.

    A note under the chart explains any cell that has few puzzles, unknown ones or none.

    Parameters
    ----------
    table : DataFrame
        A puzzle table from `sweep`.
    x, y : str
        The columns to put across and up.
    col, row : str, optional
        Columns of the table. Each of their values gets a panel of its own.
    log : bool
        Whether to use a log scale for the colors, which tells rare rates apart.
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
    >>> ax = pw.plot_heatmap(table, x="blocks", y="colors")
    """
    check_table(table, "status", x, y, col, row)
    if x == y:
        raise ValueError(f"x and y are both {x!r}. A heatmap needs two columns.")
    all_rates = solvability(table, by=given(x, y, col, row))["rate"]
    rarest = all_rates.where(all_rates > 0, 0.1).min()
    norm = LogNorm(min(0.1, rarest / 2), 1, clip=True) if log else Normalize(0, 1)
    facets = Facets(table, x=x, y=y, col=col, row=row, ax=ax)
    for panel, rows in facets.panels():
        facets.notes += _draw_panel(panel, table, rows, x, y, norm)
    axes = facets.finish()
    mesh = facets.axes[0, 0].collections[-1]
    bar = facets.figure.colorbar(
        mesh,
        ax=axes,
        label="Solvable",
        format=lambda rate, _: percent(rate),
        fraction=0.05,  # of the width; a narrow figure needs the rest for its cells
        pad=0.03,
    )
    bar.outline.set_visible(False)
    return axes


def _draw_panel(
    ax: Axes, table: pd.DataFrame, rows: pd.DataFrame, x: str, y: str, norm: Normalize
) -> list[str]:
    """Draw some rows of the table, with a cell for each of its values. Returns the marks' notes."""
    xs = levels(table, x)
    ys = levels(table, y)
    rates: list[Any] = records(solvability(rows, by=[x, y]))
    cells = {(cell[x], cell[y]): cell for cell in rates}
    shares = np.full((len(ys), len(xs)), np.nan)
    for (j, y_value), (i, x_value) in product(enumerate(ys), enumerate(xs)):
        if (x_value, y_value) in cells:
            shares[j, i] = cells[x_value, y_value]["rate"]
    shares = np.clip(shares, norm.vmin, 1)  # a log scale has no zero
    shades = sns.color_palette("mako" if theme.is_dark() else "mako_r", as_cmap=True)
    _draw_shares(ax, shares, shades, norm)
    _label_axes(ax, table, x, y)

    notes = []
    texts: list[str] = []
    for (j, y_value), (i, x_value) in product(enumerate(ys), enumerate(xs)):
        ink = EMPTY_CELL_INK
        if cell := cells.get((x_value, y_value)):
            undecided = np.isnan(shares[j, i])
            ink = theme.text_color() if undecided else theme.ink_on(shades(norm(shares[j, i])))
            text = percent(cell["rate"])
            if cell["unknown"]:
                text += "?"
                notes.append(SOME_UNKNOWN)
            if cell.get("boards", cell["samples"]) < THIN:
                _hatch(ax, i, j, ink)
                notes.append(THIN_NOTE)
        elif _cannot_exist(table if rows.empty else rows, {x: x_value, y: y_value}):
            text = "×"
            notes.append(NO_SUCH_BOARD)
        else:
            text = "…"
            notes.append("… No boards in the table.")
        texts.append(text)
        ax.add_artist(CellLabel(i + 0.5, j + 0.5, text, ink, texts))
    return notes


def _draw_shares(ax: Axes, shares: Any, shades: Colormap, norm: Normalize) -> None:
    with _figure_hidden(ax):
        sns.heatmap(
            shares,
            cmap=shades,
            norm=norm,
            vmin=norm.vmin,  # or seaborn looks for them, and warns if every cell is empty
            vmax=norm.vmax,
            linewidths=1,
            linecolor=ax.figure.get_facecolor(),
            cbar=False,
            xticklabels=False,
            yticklabels=False,
            ax=ax,
        )
    ax.set_ylim(0, len(shares))  # seaborn's rows go down, as in a matrix; a chart's go up
    ax.grid(False)  # it would strike through the empty cells


@contextmanager
def _figure_hidden(ax: Axes) -> Iterator[None]:
    """sns.heatmap draws the whole figure to test its tick labels. A hidden one takes no time."""
    figure = ax.figure.canvas.figure
    visible = figure.get_visible()
    figure.set_visible(False)
    try:
        yield
    finally:
        figure.set_visible(visible)


def _label_axes(ax: Axes, table: pd.DataFrame, x: str, y: str) -> None:
    x_names = [name_of(value) for value in levels(table, x)]
    y_names = [name_of(value) for value in levels(table, y)]
    ax.set_xticks(np.arange(len(x_names)) + 0.5, x_names)
    ax.set_yticks(np.arange(len(y_names)) + 0.5, y_names)
    if is_numeric_dtype(table[x]):  # a reader can fill in a missing number, but not a name
        ax.xaxis.set_major_locator(SpacedTicks(x_names))
    ax.set(xlabel=label_of(x), ylabel=label_of(y))
    ax.tick_params(length=0)


def _hatch(ax: Axes, column: int, row: int, ink: Any) -> None:
    cell = Rectangle((column, row), 1, 1, fill=False, hatch="///", edgecolor=ink, alpha=0.25, lw=0)
    ax.add_patch(cell)


def _cannot_exist(table: pd.DataFrame, cell: dict[str, Any]) -> bool:
    """Whether the game refuses a cell's values, whichever of the table's others they go with."""
    games = games_in(table)
    parameters = {*parameters_in(table), "size"}
    if len(games) != 1 or not cell.keys() <= parameters:
        return False
    game = games[0]
    kept = [name for name in parameters - {*cell, "max_moves"} if name in table]
    others = records(table[kept].drop_duplicates()) or [{}]
    try:
        return all(refusal_of(game, parameters_for(game, other | cell)) for other in others)
    except (TypeError, ValueError):  # a column of the user's own, or an edited one
        return False
