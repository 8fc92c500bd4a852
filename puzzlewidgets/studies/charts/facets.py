"""What charts of a table share: panels, a color for each series, a legend, labels and notes."""

import textwrap
from collections.abc import Iterator
from itertools import product
from typing import Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from matplotlib import pyplot, rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase, SubplotParams
from matplotlib.offsetbox import AnnotationBbox, TextArea

from puzzlewidgets.drawing.pictures import check_axes
from puzzlewidgets.studies.charts import theme
from puzzlewidgets.table.frame import pooled_in, require

LABELS = {
    "max_moves": "Moves allowed",
    "fewest": "Moves in the shortest solution",
    "expanded": "Positions expanded",
}
UNITS = {"size": "rows × columns"}
MOST_PANELS = 60
LETTERS_PER_INCH = 13  # of a note, with room for the layout to narrow the chart
MARKERS = "osD^vPX*"

# For each figure and hue, the values in the order that they took their colors.
_HUE_ORDERS: WeakKeyDictionary[FigureBase, dict[str, list[Any]]] = WeakKeyDictionary()


class HueSeries(NamedTuple):
    """One value of `hue`, and how it is drawn. Without a hue, the value is None."""

    value: Any
    color: Any
    marker: str


class Facets:
    """The panels of one chart: one for each value of `col` and `row`, or just one without them.

    They divide `ax`, or fill a new figure. `x`, `y` and `hue` are the columns that a panel tells
    apart. Draw on each of `panels()`, add to `notes`, and return `finish()`.
    """

    def __init__(
        self,
        table: pd.DataFrame,
        *,
        x: str | None = None,
        y: str | None = None,
        hue: str | None = None,
        col: str | None,
        row: str | None,
        ax: Axes | None,
    ) -> None:
        check_axes(ax)
        self.table = table
        self.hue = hue
        self.notes: list[str] = []
        if pooled := pooled_in(table, given(x, y, hue, col, row)):
            self.notes.append(f"Pooled over {', '.join(pooled)}.")
        down = _facet_values(table, row)
        across = _facet_values(table, col)
        self._facets = [in_row | in_column for in_row, in_column in product(down, across)]
        self._divided = bool(given(col, row))
        if self._divided:
            self.axes = _divide(ax, len(down), len(across))
        else:
            ax = ax or pyplot.gca()
            _keep_in_frame(ax, "tight")  # which allows a later call of tight_layout
            self.axes = np.array([[ax]])
        self.figure = self.axes[0, 0].figure
        self.series = assign_colors(self.figure, table, hue)

    def panels(self) -> Iterator[tuple[Axes, pd.DataFrame]]:
        """Each panel, with its rows of the table."""
        for ax, facet in zip(self.axes.flat, self._facets, strict=True):
            rows = self.table
            for column, value in facet.items():
                rows = _rows_with(rows, column, value)
            yield ax, rows

    def by_series(self, rows: pd.DataFrame) -> Iterator[tuple[HueSeries, pd.DataFrame]]:
        """Each series that has some of these rows, with those rows."""
        for series in self.series:
            own = _rows_with(rows, self.hue, series.value) if self.hue else rows
            if len(own):
                yield series, own

    def finish(self) -> Any:
        """Add the titles, the legend and the notes. Returns the axes, as a 2-D array if divided."""
        if not self._divided:
            ax = self.axes[0, 0]
            self._add_legend(ax)
            add_notes_under(ax, self.notes)
            return ax
        for ax, facet in zip(self.axes.flat, self._facets, strict=True):
            title = ", ".join(title_of(column, value) for column, value in facet.items())
            ax.set_title(title, size="medium")
            ax.label_outer()
        self._add_legend(self.axes[0, -1], loc="upper left", bbox_to_anchor=(1, 1))
        if self.notes:
            inches = self.figure.bbox.width / self.figure.dpi
            self.figure.supxlabel(_notes_text(self.notes, inches), **_notes_style())
        return self.axes

    def _add_legend(self, host: Axes, **placement: Any) -> None:
        """One legend for all panels, of whatever was drawn with a label."""
        entries: dict[str, Any] = {}
        for ax in self.axes.flat:
            handles, labels = ax.get_legend_handles_labels()
            entries.update(zip(labels, handles, strict=True))
        if self.hue and entries:
            title = label_of(self.hue)
            frame = rcParams["axes.grid"]  # or a theme's grid would strike through the names
            host.legend(entries.values(), entries.keys(), title=title, frameon=frame, **placement)


def add_notes_under(ax: Axes, notes: list[str]) -> None:
    if not notes:
        return
    style = _notes_style() | {"multialignment": "center"}
    note = AnnotationBbox(
        TextArea(_notes_text(notes, ax.bbox.width / ax.figure.dpi), textprops=style),
        xy=(0.5, 0),
        xycoords=ax.xaxis.label,
        xybox=(0, -4),
        boxcoords="offset points",
        box_alignment=(0.5, 1),
        frameon=False,
        pad=0,
    )
    ax.add_artist(note).set_clip_on(False)


def _notes_text(notes: list[str], inches: float) -> str:
    """Each note once, in lines of this width. A note that fits on one line is not broken."""
    letters = max(16, int(LETTERS_PER_INCH * inches / theme.font_scale()))
    lines: list[str] = []
    for note in dict.fromkeys(notes):
        if lines and len(f"{lines[-1]}  {note}") <= letters:
            lines[-1] += f"  {note}"
        else:
            lines += textwrap.wrap(note, letters)
    return "\n".join(lines)


def _notes_style() -> dict[str, Any]:
    size = theme.SMALL_TEXT * theme.font_scale()
    return {"size": size, "color": theme.text_color(), "alpha": 0.7}


def assign_colors(figure: FigureBase, table: pd.DataFrame, hue: str | None) -> list[HueSeries]:
    """A series for each value of `hue`. One that the figure has met before keeps its color."""
    colors = theme.series_colors()
    if hue is None:
        return [HueSeries(None, colors[0], MARKERS[0])]
    order = _HUE_ORDERS.setdefault(figure, {}).setdefault(hue, [])
    series = []
    for value in levels(table, hue):
        if value not in order:
            order.append(value)
        place = order.index(value)
        series.append(HueSeries(value, colors[place % len(colors)], MARKERS[place % len(MARKERS)]))
    return series


def levels(table: pd.DataFrame, column: str) -> list[Any]:
    """A column's values in order: a categorical's own, or else sorted."""
    return list(table.groupby(column, observed=True).size().index)


def check_table(table: Any, *columns: str | None) -> None:
    require(table, *columns)
    if table.empty:
        raise ValueError("The table has no rows to chart.")


def given(*columns: str | None) -> list[str]:
    return [column for column in columns if column is not None]


def name_of(value: Any) -> str:
    text = "×".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return text.replace("$", r"\$")  # or matplotlib would read it as mathematics


def label_of(column: str) -> str:
    """A column's name for an axis or a legend."""
    if column in UNITS:
        return f"{_heading(column)} ({UNITS[column]})"
    return _heading(column)


def title_of(column: str, value: Any) -> str:
    return f"{_heading(column)} = {name_of(value)}"


def _heading(column: str) -> str:
    text = name_of(column)
    return LABELS.get(column, text[:1].upper() + text[1:].replace("_", " "))


def _facet_values(table: pd.DataFrame, column: str | None) -> list[dict[str, Any]]:
    if column is None:
        return [{}]
    return [{column: value} for value in levels(table, column)]


def _rows_with(rows: pd.DataFrame, column: str, value: Any) -> pd.DataFrame:
    return rows[rows[column].isin([value])]  # == would take a size for a list of values


def _divide(ax: Axes | None, down: int, across: int) -> Any:
    """A grid of panels in the place of `ax`, or in a new figure."""
    if down * across > MOST_PANELS:
        raise ValueError(f"That makes {down * across:,} panels. Facet by fewer values.")
    if ax is None:
        inches = np.array([2 + 3.4 * across, 0.9 + 2.7 * down]) * theme.font_scale()
        ax = pyplot.figure(figsize=tuple(inches), layout="constrained").subplots()
    place = ax.get_subplotspec()
    if place is None:
        raise ValueError("Facets need an ax from subplots(), or none.")
    _keep_in_frame(ax, "constrained")
    ax.remove()
    return place.subgridspec(down, across).subplots(sharex=True, sharey=True, squeeze=False)


def _keep_in_frame(ax: Axes, layout: Literal["tight", "constrained"]) -> None:
    """Lay out a figure that holds only this chart, or a saved file would cut off its labels.

    A figure whose owner has set its layout or margins is left as it is.
    """
    figure = ax.figure
    if isinstance(figure, Figure) and figure.axes == [ax] and ax.get_subplotspec():
        usual = vars(figure.subplotpars) == vars(SubplotParams())
        if usual and figure.get_layout_engine() is None:
            figure.set_layout_engine(layout)
