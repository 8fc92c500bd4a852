"""Pick a row of a puzzle table, and step through it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets

from puzzlewidgets.core import Limits, Result, Scene
from puzzlewidgets.core.full_install import needs_full_install
from puzzlewidgets.table.reader import PuzzleRow, read_rows
from puzzlewidgets.widgets.panel import Panel, Shown
from puzzlewidgets.widgets.stepper import Stepper
from puzzlewidgets.widgets.worker import Show

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 2000  # a longer list makes the page slow


class SetBrowser(Panel):
    """A list of a table's puzzles, beside the solution of the one that you pick.

    Parameters
    ----------
    table : DataFrame
        A puzzle table of up to 2,000 rows.

    Attributes
    ----------
    position : core.Position or None
        The puzzle that is picked, or None if its row cannot be read.
    result : core.Result or None
        Its solution. Both are traits, so you can observe them.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> pw.SetBrowser(pw.build_set(match3, {2: 2, 3: 2}))
    <SetBrowser>
    """

    position = Shown(waits=True)
    result = Shown(waits=True)

    def __init__(self, table: "pd.DataFrame") -> None:
        with needs_full_install("pw.SetBrowser"):
            from puzzlewidgets.table.frame import require

        require(table, "game", "puzzle")
        if not 0 < len(table) <= MOST_ROWS:
            raise ValueError(
                f"SetBrowser lists 1 to {MOST_ROWS:,} puzzles, but the table has {len(table):,}. "
                "Filter it, or take table.head(100)."
            )
        self._rows = read_rows(table)
        super().__init__(self._rows[0].game, time_limit=20)
        labels = [(_label(index + 1, row), index) for index, row in enumerate(self._rows)]
        self.picker = ipywidgets.Select(options=labels, rows=min(18, len(labels) + 1))
        self.picker.add_class("pw-picker").add_class("pw-keys-here")
        self.picker.observe(self._pick, "value")
        self.stepper = Stepper()
        self._arrange_sided([self.status, self.stepper], [self.picker])
        self._pick()
        self.worker.wait(1)

    def _pick(self, _change: Any = None) -> None:
        row = self._rows[self.picker.value or 0]

        def job(limits: Limits) -> Iterator[Show]:
            result = row.result(**limits)
            remark = result.reason or row.game.remark(row.cells)
            yield lambda: self._show(result)
            yield lambda: self.status.show(result.status, f"{result.verdict}. {remark}")

        self._submit(job, lambda: self._show(None), stale=self.stepper)

    def _show(self, result: Result | None) -> None:
        self.stepper.show(result or ())
        with self.hold_trait_notifications():
            self.set_trait("result", result)
            self.set_trait("position", None if result is None else result.start)

    def _picture(self) -> tuple[Sequence[Scene], str]:
        scenes, verdict = self.stepper._picture()
        which = f"Puzzle {(self.picker.value or 0) + 1} of {len(self._rows)}"
        return (
            scenes,
            f"{which}. {verdict or 'It cannot be read'}. Run this in Jupyter to pick others.",
        )


def _label(number: int, row: PuzzleRow) -> str:
    parts = [] if row.stored_id is None else [str(row.stored_id)]
    parts.append(str(row.status) if row.fewest is None else f"length {row.fewest}")
    form = row.cells.get("form")
    if form not in (None, ""):
        parts.append(f"form {form}")
    return f"{number}. {', '.join(parts)}"
