"""What all charts share: a panel for each facet, a color for each series, labels and notes."""

import textwrap
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

import pandas as pd
import seaborn as sns
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubplotParams
from matplotlib.offsetbox import AnnotationBbox, TextArea

from puzzlewidgets.table.frame import pooled_in, require

LABELS = {
    "max_moves": "Moves allowed",
    "fewest": "Moves in the shortest solution",
    "expanded": "Positions expanded",
    "size": "Size (rows × columns)",
}
COLORS = [*sns.color_palette("colorblind"), *sns.color_palette("dark")]
MARKERS = "osD^vPX*"
NOTE = {"size": 9, "color": "0.35"}

_SERIES: WeakKeyDictionary[Any, dict[str, list[Any]]] = WeakKeyDictionary()  # by figure and hue


class Series(NamedTuple):
    level: Any
    color: Any
    marker: str


def panels(
    draw: Callable[[pd.DataFrame, Axes], Iterable[str]],
    table: pd.DataFrame,
    shown: Iterable[str | None],
    *,
    col: str | None,
    row: str | None,
    ax: Axes | None,
) -> Any:
    """Call `draw` on each facet's rows, and put the notes that it gives under the chart.

    `shown` are the columns that a panel tells apart. Facets divide `ax`, or fill a new figure.
    """
    names = [name for name in (*shown, col, row) if name is not None]
    notes = [f"Pooled over {', '.join(pooled)}."] if (pooled := pooled_in(table, names)) else []
    if col is None and row is None:
        ax = ax or pyplot.gca()
        _keep_in_frame(ax, "tight")  # which allows a later call of tight_layout
        _note(ax, [*notes, *draw(table, ax)])
        return ax
    down, across = (levels(table, name) if name else [None] for name in (row, col))
    if len(down) * len(across) > 60:
        raise ValueError(f"That makes {len(down) * len(across):,} panels. Facet by fewer values.")
    if ax is None:
        size = 2 + 3.4 * len(across), 0.9 + 2.7 * len(down)
        ax = pyplot.figure(figsize=size, layout="constrained").subplots()
    figure, place = ax.figure, ax.get_subplotspec()
    if place is None:
        raise ValueError("Facets need an ax from subplots(), or none.")
    _keep_in_frame(ax, "constrained")
    ax.remove()
    grid = place.subgridspec(len(down), len(across))
    axes = grid.subplots(sharex=True, sharey=True, squeeze=False)
    for panel, values in zip(axes.flat, product(down, across), strict=True):
        rows, facet = table, {k: v for k, v in zip((row, col), values, strict=True) if k}
        for name, value in facet.items():
            rows = rows[rows[name].isin([value])]
        notes += draw(rows, panel)
        panel.set_title(", ".join(title_of(*pair) for pair in facet.items()), size=10)
        panel.label_outer()
    _one_legend(axes)
    if notes:
        figure.supxlabel(_wrapped(notes, figure.bbox.width / figure.dpi), **NOTE)
    return axes


def chartable(table: Any, *columns: str | None) -> None:
    require(table, *columns)
    if table.empty:
        raise ValueError("The table has no rows to chart.")


def levels(table: pd.DataFrame, column: str) -> list[Any]:
    """A column's values in order: a categorical's own, or else sorted."""
    return list(table.groupby(column, observed=True).size().index)


def series(figure: Any, table: pd.DataFrame, hue: str | None) -> list[Series]:
    """A look for each value of `hue`. It keeps that look on every axes of the figure."""
    if hue is None:
        return [Series(None, COLORS[0], MARKERS[0])]
    known, here = _SERIES.setdefault(figure, {}).setdefault(hue, []), levels(table, hue)
    known += [level for level in here if level not in known]
    places = {level: known.index(level) for level in here}
    return [
        Series(k, COLORS[i % len(COLORS)], MARKERS[i % len(MARKERS)]) for k, i in places.items()
    ]


def name_of(value: Any) -> str:
    text = "×".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return text.replace("$", r"\$")  # or matplotlib would read it as mathematics


def label_of(column: str) -> str:
    text = name_of(column)
    return LABELS.get(column, text[:1].upper() + text[1:].replace("_", " "))


def title_of(column: str, value: Any) -> str:
    return f"{label_of(column).partition(' (')[0]} = {name_of(value)}"


def _keep_in_frame(ax: Axes, layout: Literal["tight", "constrained"]) -> None:
    """Lay out a figure that holds only this chart, or a saved file would cut off its labels.

    A figure whose owner has set its layout or margins is left as it is.
    """
    figure = ax.figure
    if isinstance(figure, Figure) and figure.axes == [ax] and ax.get_subplotspec():
        usual = vars(figure.subplotpars) == vars(SubplotParams())
        if usual and figure.get_layout_engine() is None:
            figure.set_layout_engine(layout)


def _one_legend(axes: Any) -> None:
    entries: dict[str, Any] = {}
    title = None
    for ax in axes.flat:
        if legend := ax.get_legend():
            texts = (text.get_text() for text in legend.get_texts())
            entries |= dict(zip(texts, legend.legend_handles, strict=True))
            title = legend.get_title().get_text()
            legend.remove()
    if entries:
        beside = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
        axes[0, -1].legend(entries.values(), entries.keys(), title=title, **beside)


def _note(ax: Axes, notes: list[str]) -> None:
    if notes:
        text = _wrapped(notes, ax.bbox.width / ax.figure.dpi)
        area = TextArea(text, textprops=NOTE | {"multialignment": "center"})
        under: Any = {"xycoords": ax.xaxis.label, "boxcoords": "offset points"}
        note = AnnotationBbox(
            area, (0.5, 0), (0, -4), box_alignment=(0.5, 1), frameon=False, pad=0, **under
        )
        ax.add_artist(note).set_clip_on(False)


def _wrapped(notes: list[str], inches: float) -> str:
    return textwrap.fill("  ".join(dict.fromkeys(notes)), max(30, int(15 * inches)))
