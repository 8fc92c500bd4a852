"""The solvable share over two parameters, with each cell that has less to say marked as such."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.patches import Rectangle
from pandas.api.types import is_numeric_dtype

from puzzlewidgets.studies.charts.facets import chartable, label_of, levels, name_of, panels
from puzzlewidgets.studies.charts.heatmap_labels import CellLabel, SpacedTicks
from puzzlewidgets.studies.rates import THIN, percent, solvability
from puzzlewidgets.studies.sweeps.plan import fault_in
from puzzlewidgets.table.frame import games_in, parameters_in, records
from puzzlewidgets.table.rows import parameters_for

SHADES = sns.color_palette("mako_r", as_cmap=True)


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
    """The solvable share for each pair of values, in a panel for each value of `col` and `row`.

    A note under the chart explains the marks on cells that are thin, undecided or empty.
    """
    chartable(table, "status", x, y, col, row)
    if x == y:
        raise ValueError(f"x and y are both {x!r}. A heatmap needs two columns.")
    xs, ys = levels(table, x), levels(table, y)
    facets = [name for name in (col, row) if name]
    every = solvability(table, by=[x, y, *facets])
    rarest = every["rate"].where(every["rate"] > 0, 0.1).min()
    norm: Any = LogNorm(min(0.1, rarest / 2), 1, clip=True) if log else Normalize(0, 1)

    def draw(rows: pd.DataFrame, ax: Axes) -> Iterator[str]:
        cells = {(cell[y], cell[x]): cell for cell in records(solvability(rows, by=[y, x]))}
        share = np.array([[cells.get((b, a), {}).get("rate") for a in xs] for b in ys], float)
        ax.pcolormesh(share.clip(norm.vmin), cmap=SHADES, norm=norm, edgecolor="white", lw=1)
        texts: list[str] = []
        for (j, b), (i, a) in product(enumerate(ys), enumerate(xs)):
            ink = "white" if share[j, i] > 0 and norm(share[j, i]) > 0.4 else "0.15"
            if cell := cells.get((b, a)):
                text = percent(cell["rate"]) + ("?" if cell["unknown"] else "")
                if cell["unknown"]:
                    yield "? Some boards are unknown."
                if (cell.get("boards") or cell["samples"]) < THIN:
                    hatch: Any = {"hatch": "///", "edgecolor": ink, "alpha": 0.25, "lw": 0}
                    ax.add_patch(Rectangle((i, j), 1, 1, fill=False, **hatch))
                    yield f"Hatched: under {THIN} boards."
            elif _cannot_exist(table if rows.empty else rows, {x: a, y: b}):
                text, ink = "×", "0.55"
                yield "× No such board can exist."
            else:
                text, ink = "…", "0.55"
                yield "… No boards in the table."
            texts.append(text)
            ax.add_artist(CellLabel(i + 0.5, j + 0.5, text, ink, texts))
        ax.set_xticks(np.arange(len(xs)) + 0.5, map(name_of, xs))
        if is_numeric_dtype(table[x]):  # a reader can fill in a missing number, but not a name
            ax.xaxis.set_major_locator(SpacedTicks([name_of(value) for value in xs]))
        ax.set_yticks(np.arange(len(ys)) + 0.5, map(name_of, ys))
        ax.set(xlabel=label_of(x), ylabel=label_of(y))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)

    axes = panels(draw, table, [x, y], col=col, row=row, ax=ax)
    first = np.ravel(axes)[0]
    bar = first.figure.colorbar(
        first.collections[-1], ax=axes, label="Solvable", format=lambda rate, _: percent(rate)
    )
    bar.outline.set_visible(False)
    return axes


def _cannot_exist(table: pd.DataFrame, place: dict[str, Any]) -> bool:
    """Whether the game refuses these values, whichever of the table's others they go with."""
    games, names = games_in(table), parameters_in(table)
    if len(games) == 1 and place.keys() <= {*names, "size"}:
        kept = [name for name in {*names, "size"} - {*place, "max_moves"} if name in table]
        others = records(table[kept].drop_duplicates()) or [{}]
        with suppress(TypeError, ValueError):  # a column of the user's own, or an edited one
            return all(fault_in(games[0], parameters_for(games[0], x | place)) for x in others)
    return False
