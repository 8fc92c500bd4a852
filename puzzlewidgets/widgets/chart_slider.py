"""A chart of one slice of a table, with a slider that picks the slice."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import ipywidgets

from puzzlewidgets.core.full_install import needs_full_install
from puzzlewidgets.core.words import shown
from puzzlewidgets.drawing.pictures import for_notebook, png_of
from puzzlewidgets.widgets.lifetime import Pictured
from puzzlewidgets.widgets.status import StatusLine

if TYPE_CHECKING:
    import pandas as pd


class ChartSlider(Pictured, ipywidgets.VBox):
    """A chart with a slider, which picks the rows that have one value of a column.

    Parameters
    ----------
    table : DataFrame
        A puzzle table.
    chart : function
        `pw.plot_heatmap`, `pw.plot_rates`, or any function that takes a table and `ax`.
    over : str
        The column whose values go on the slider.
    **options
        Passed on to `chart`, such as x, y and hue.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.sweep(match3, vary={"blocks": [9, 12], "colors": [2, 3]}, samples=30)
    >>> pw.ChartSlider(table, pw.plot_rates, over="colors", x="blocks")
    <ChartSlider>
    """

    def __init__(
        self, table: "pd.DataFrame", chart: Callable[..., Any], *, over: str, **options: Any
    ) -> None:
        with needs_full_install("pw.ChartSlider"):
            from matplotlib import rcParams

            from puzzlewidgets.table.frame import require

        require(table, over)
        if not callable(chart):
            raise TypeError(f"chart must be a function, such as pw.plot_rates, not {shown(chart)}.")
        self._slices = dict(iter(table.groupby(over)))
        if not self._slices:
            raise ValueError(f"The table has no values of {over} to slide over.")
        self._table = table
        self._chart = chart
        self._over = over
        self._options = options
        # Slices are drawn when first shown, and must look alike even if the theme changes.
        self._theme: Any = {key: rcParams[key] for key in rcParams if key != "backend"}
        self._drawn: dict[Any, bytes] = {}
        middle = list(self._slices)[len(self._slices) // 2]
        picture = self._draw(middle)  # before any widget is made, so a bad option raises here
        self.image = ipywidgets.Image(
            value=picture, layout={"width": "calc(100% - 4px)", "max_width": "620px"}
        )
        self.slider = ipywidgets.SelectionSlider(
            options=[(str(value), value) for value in self._slices],
            value=middle,
            description=over,
            style={"description_width": "initial"},
        )
        self.slider.observe(self._slide, "value")
        self.status = StatusLine()
        super().__init__([self.slider, self.status, self.image])
        self.add_class("pw-panel")

    def _slide(self, _change: Any) -> None:
        try:
            self.image.value = self._draw(self.slider.value)
            self.status.show("note", "")
        except Exception as error:  # an exception in a callback would show nowhere
            self.status.show("error", f"{type(error).__name__}: {error}")

    def _draw(self, value: Any) -> bytes:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        from puzzlewidgets.studies.charts.facets import assign_colors, title_of
        from puzzlewidgets.studies.charts.theme import font_scale

        if value in self._drawn:
            return self._drawn[value]
        with rc_context(self._theme):
            height = 2.2 + 2 * font_scale()  # in inches; larger text needs more
            figure = Figure((8, height), layout="constrained")
            hue = self._options.get("hue")
            if isinstance(hue, str) and hue in self._table:
                assign_colors(figure, self._table, hue)  # so that they are the same in every slice
            self._chart(self._slices[value], ax=figure.subplots(), **self._options)
            figure.suptitle(title_of(self._over, value))
            self._drawn[value] = png_of(figure)
        return self._drawn[value]

    def _png(self) -> tuple[bytes, dict[str, int]]:
        return for_notebook(self._draw(self.slider.value))
