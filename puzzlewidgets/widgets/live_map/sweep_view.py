"""A live map of solvability over two parameters, with boards from any cell to step through."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from time import perf_counter
from typing import Any

import ipywidgets
import pandas as pd

from puzzlewidgets.core import Choice, Game, Limits, Result, Settings, Status, game_of
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.compiling import COMPILING
from puzzlewidgets.core.explanation import message_for_controls
from puzzlewidgets.core.game import warm_up
from puzzlewidgets.core.words import plural, shown
from puzzlewidgets.drawing.pictures import for_notebook, png_of
from puzzlewidgets.kernels.runner import still_compiling
from puzzlewidgets.studies.rates import percent
from puzzlewidgets.studies.sweeps.grid import Combination, axes_of, grid_of
from puzzlewidgets.studies.sweeps.study import MOST_ROWS, Done, Study, rows_in
from puzzlewidgets.table.frame import table_of
from puzzlewidgets.table.reader import PuzzleRow
from puzzlewidgets.table.rows import Row
from puzzlewidgets.widgets.controls import Controls
from puzzlewidgets.widgets.live_map.rate_map import IMPOSSIBLE_CELL, RateMap, rate_cell
from puzzlewidgets.widgets.live_map.sharpening import sharpening
from puzzlewidgets.widgets.panel import Panel, reveal
from puzzlewidgets.widgets.stepper import Stepper
from puzzlewidgets.widgets.worker import Show

REDRAW = 0.15  # seconds between one map and the next
MOST_CELLS = 600


class SweepView(Panel):
    """A live map of the solvable share over two parameters, with the others as sliders.

    The rates sharpen as more puzzles are solved. Click a cell to see some of its puzzles.

    Parameters
    ----------
    game : module or Game
        `match3`, `kanoodle`, `blockgrid`, or a game of your own.
    x, y : str
        The parameters to put across and up. A map has up to 600 cells.
    samples : int
        How many puzzles each cell gets in the end.
    seed : int
        Another seed gives other puzzles.
    time_limit : float or None
        Seconds for each puzzle, after which it counts as "unknown".
    **parameters
        A list of values for `x` or `y`, or the starting value of any other parameter or rule.

        - match3: blocks, colors, size (or rows and columns), max_moves, stack_probability,
          blocks_gap, draw, vertical, run. See `match3.random_board`.
        - kanoodle: pieces, draw, outline, kit. See `kanoodle.shake`.
        - blockgrid: pieces, size, shapes, hand, goal. See `blockgrid.generate`.

    Attributes
    ----------
    table : DataFrame
        The rows that `pw.sweep` would give. Reading it waits until the map is done or cancelled.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> view = pw.SweepView(match3, x="blocks", y="colors", blocks=[9, 12], colors=[2, 3])
    >>> view
    <SweepView>
    >>> len(view.table)
    400
    """

    def __init__(
        self,
        game: Any,
        *,
        x: str,
        y: str,
        samples: int = 100,
        seed: int = 0,
        time_limit: float | None = 10,
        **parameters: Any,
    ) -> None:
        game = game_of(game)
        for name in x, y:
            if not isinstance(name, str):
                raise TypeError(f'x and y name parameters, such as "blocks", not {shown(name)}.')
        if x == y:
            raise ValueError(f"x and y are both {x!r}. A map needs two parameters.")
        unlisted = {x, y} - parameters.keys()
        vary = {}
        for name, most in (x, 10), (y, 5):
            vary[name] = _values(game, name, most) if name in unlisted else parameters.pop(name)
        self._axes = axes_of(vary, parameters)
        self._given = parameters
        cells = len(self._axes[x]) * len(self._axes[y])
        if cells > MOST_CELLS:
            raise ValueError(f"A map has up to {MOST_CELLS} cells, not {cells:,}. Use pw.sweep.")
        self._samples = whole("samples", samples, 1)
        self._seed = whole("seed", seed)
        grid, _ = grid_of(game, self._seed, self._axes, parameters)
        for axis, (name, values) in enumerate(self._axes.items()):
            if name in unlisted:  # leave out a line in which nothing can exist
                possible = sorted({point.place[axis] for point in grid})
                self._axes[name] = [values[index] for index in possible]
        super().__init__(game, time_limit)

        first = game.parameters.spread(grid[0].columns, keep_own=True)
        unset = {name for name, value in first.items() if value is None}  # no slider shows None
        names = [name for name in _other_controls(game, [x, y]) if name not in unset]
        self.controls = Controls(game, None, {}, self._restart, only=names)
        self.controls.show(first)
        self.map = RateMap(axes=[_axis(game, *axis) for axis in self._axes.items()])
        self.map.observe(self._show_examples, "picked")
        self.solvable = Examples(self, Status.SOLVED, "solvable")
        self.impossible = Examples(self, Status.IMPOSSIBLE, "impossible")
        examples = ipywidgets.Box([self.solvable, self.impossible]).add_class("pw-examples")
        self._frame = ipywidgets.GridBox([self.map])  # unlike the map, it follows a change of class
        self._frame.add_class("pw-map-frame")
        self._arrange([self._frame, self.status, self.controls], [examples])
        self.add_class("pw-sweep-view")
        self._grid: dict[tuple[int, ...], Combination] = {}
        self._done: Done = {}
        self._restart()
        self.worker.wait(0.4)

    @property
    def table(self) -> pd.DataFrame:
        """The rows that `pw.sweep` gives for these settings. It waits for the map to finish."""
        self.worker.wait()
        return self._so_far()

    def pick(self, x: Any, y: Any) -> None:
        """Show boards from the cell with these values, as a click does."""
        place = []
        for (name, values), value in zip(self._axes.items(), (x, y), strict=True):
            if value not in values:
                raise ValueError(f"The map has no {name}={shown(value)}. It has {values}.")
            place.append(values.index(value))
        self.map.picked = place

    def _so_far(self) -> pd.DataFrame:
        with self.worker.lock:
            columns = next((point.columns for point in self._grid.values()), self._axes)
            return table_of(rows_in(self._done), columns)

    def _restart(self, _control: str = "") -> None:
        # The table gets the columns of the same call to `sweep`: those given, and those moved.
        keywords = self.controls.keywords
        now = self.controls.values | keywords
        given = {name: now.get(name, value) for name, value in self._given.items()}
        fixed = given | self.game.parameters.essential(keywords)
        self._submit(lambda limits: self._sweep(fixed, limits), self._clear, stale=self._frame)

    def _sweep(self, fixed: Settings, limits: Limits) -> Iterator[Show]:
        limits.pop("progress")  # the map is its own report
        if still_compiling(self.game.kernels):
            yield partial(self.status.show, "busy", COMPILING, cancel=True)
        warm_up(self.game, cancel=limits["cancel"])
        study = Study(self.game, self._seed, False, limits)
        grid, skipped = grid_of(self.game, self._seed, self._axes, fixed)
        done: Done = {point.number: {} for point in grid}
        counts: dict[int, Counter[str]] = {point.number: Counter() for point in grid}
        samples = min(self._samples, MOST_ROWS // len(grid))  # its rows stay in memory
        total = samples * len(grid)
        tried = 0
        drawn = perf_counter()

        def show(*, last: bool = False) -> None:
            self._grid = {point.place: point for point in grid}
            self._done = done
            cells = {point.place: rate_cell(counts[point.number]) for point in grid}
            for place, refusal in skipped.items():
                why = message_for_controls(refusal.error, self.game.parameters)
                cells[place] = IMPOSSIBLE_CELL | {"words": why}
            self._draw(cells, last=last)

        for batch in sharpening(study, grid, samples):
            with self.worker.lock:
                for number, rows in batch.rows.items():
                    done[number] |= rows
                    counts[number].update(row["status"] for row in rows.values() if row)
            tried += batch.size
            if perf_counter() - drawn > REDRAW:
                yield show
                text = f"Tried {tried:,} of {total:,} boards"
                yield partial(self.status.show, "busy", text, cancel=True)
                drawn = perf_counter()
        yield partial(show, last=True)
        every: Counter[str] = sum(counts.values(), Counter())
        text = plural(every.total(), "board")
        parts = [f"{every[status]:,} {status}" for status in Status if every[status]]
        if parts:
            text += f": {', '.join(parts)}"
        if tried < total:
            text = f"Stopped at {percent(tried / total)}. {text}"
        yield lambda: self.status.show("note", f"{text}.")

    def _clear(self) -> None:
        self._grid = {}
        self._done = {}
        self._draw({})

    def _draw(self, cells: dict[tuple[int, ...], dict[str, Any]], *, last: bool = False) -> None:
        across, up = map(len, self._axes.values())
        self.map.cells = [
            [cells.get((i, j), IMPOSSIBLE_CELL) for j in range(up)] for i in range(across)
        ]
        rates = {place: cell["rate"] for place, cell in cells.items() if "rate" in cell}
        has_both_kinds = any(0 < rate < 1 for rate in rates.values())
        if rates and not self.map.picked and (has_both_kinds or last):
            self.map.picked = list(min(rates, key=lambda place: abs(rates[place] - 0.5)))
        self._show_examples()

    def _show_examples(self, _change: Any = None) -> None:
        with self.guard():
            point = self._grid.get(tuple(self.map.picked))
            rows = rows_in({0: self._done[point.number]}) if point else []
            self.solvable.choose_from(rows)
            self.impossible.choose_from(rows)

    def _png(self) -> tuple[bytes, dict[str, int]]:
        from matplotlib.figure import Figure

        from puzzlewidgets.studies.charts.heatmap import plot_heatmap

        figure = Figure((8, 3.6), layout="constrained")
        figure.suptitle("Run this in Jupyter for the live map.")
        table = self._so_far()
        if len(table):
            x, y = self._axes
            plot_heatmap(table, x=x, y=y, ax=figure.subplots())
        return for_notebook(png_of(figure))


class Examples(Panel):
    """A cell's boards of one status, one at a time."""

    def __init__(self, host: SweepView, status: Status, word: str) -> None:
        super().__init__(host.game, host=host)
        self._wanted = status
        self._word = word
        self._rows: Sequence[Row] = ()
        self._row: Row | None = None
        self.stepper = Stepper()
        self._arrange([self.status, self.stepper])
        self.add_class(f"pw-{word}")

    def choose_from(self, rows: Sequence[Row]) -> None:
        """The board on screen stays while it is among them, as it is when more come in."""
        self._rows = [row for row in rows if row["status"] == self._wanted]
        if not self._rows:
            self._drop()
            self._row = None
            self.stepper.show(())
            self.status.show("note", f"No {self._word} board found in this cell.")
        elif self._row not in self._rows:
            self._open(self._rows[0])
        reveal(self.stepper, bool(self._rows))

    def another(self) -> None:
        if self._row:
            following = (self._rows.index(self._row) + 1) % len(self._rows)
            self._open(self._rows[following])

    def _open(self, row: Row) -> None:
        self._row = row

        def show(result: Result) -> None:
            self.stepper.show(result)
            self.status.show(result.status, f"{result.verdict}.", offers={"Another": self.another})

        def job(limits: Limits) -> Iterator[Show]:
            result = PuzzleRow(row).result(**limits)
            yield lambda: show(result)

        self._submit(job, stale=self.stepper)


def _values(game: Game, name: str, most: int) -> list[Any]:
    """An axis from a control: its options, its first whole numbers, or even steps of its span."""
    controls = {control.name: control for control in game.controls}
    control = controls.get(name)
    parameter = game.parameters.declared.get(name)
    if isinstance(control, Choice):
        return list(control.options)
    if control is None:
        if parameter and parameter.options and not parameter.presets:
            return list(parameter.options)
        known = ", ".join(_other_controls(game, []))
        raise ValueError(f"List the values for an axis of {name}, as {name}=[...], or use {known}.")
    if isinstance(control.value, int):
        return list(range(int(control.low), int(control.high) + 1))[:most]
    steps = most - most % 2  # an even number, so that the middle is among the values
    span = control.high - control.low
    return [round(control.low + span * i / steps, 6) for i in range(steps + 1)]


def _other_controls(game: Game, axes: Sequence[str]) -> list[str]:
    """The controls of a sweep's parameters, but for those on an axis."""
    swept = {*game.parameters, "max_moves"} - set(axes)
    names = []
    for control in game.controls:
        keywords = game.parameters.gather({control.name: control.value})
        if control.name not in axes and keywords.keys() <= swept:
            names.append(control.name)
    return names


def _axis(game: Game, name: str, values: Sequence[Any]) -> dict[str, Any]:
    """An axis's label and its values' names, in its control's words if it has one."""
    control = next((c for c in game.controls if c.name == name), None)
    labels = control.options if isinstance(control, Choice) else {}
    names = []
    for value in values:
        if isinstance(value, tuple):
            names.append("×".join(map(str, value)))
        elif isinstance(value, str | int) and value in labels:
            names.append(labels[value])
        else:
            names.append(str(value))
    return {"label": control.label if control else name.capitalize(), "names": names}
