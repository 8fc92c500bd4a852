"""Pick a row of a puzzle table, and step through it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets

from puzzlewidgets.core import Limits, Result, Scene, game_of
from puzzlewidgets.table.rows import Row, result_in
from puzzlewidgets.widgets.panel import Panel, Shown
from puzzlewidgets.widgets.stepper import Stepper
from puzzlewidgets.widgets.worker import Show

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 2000  # a longer list makes the page slow


class SetBrowser(Panel):
    """A list of a table's puzzles, beside the solution of the one that is picked.

    `position` and `result` are that row's, or None if it cannot be read. They can be observed.
    """

    position = Shown(waits=True)
    result = Shown(waits=True)

    def __init__(self, table: "pd.DataFrame") -> None:
        from puzzlewidgets.table.frame import records, require

        require(table, "game", "puzzle")
        if not 0 < len(table) <= MOST_ROWS:
            raise ValueError(
                f"SetBrowser lists 1 to {MOST_ROWS:,} puzzles, but the table has {len(table):,}. "
                "Filter it, or take table.head(100)."
            )
        self._rows = records(table)
        super().__init__(game_of(self._rows[0]["game"]), time_limit=20)
        labels = [(_label(number, row), number - 1) for number, row in enumerate(self._rows, 1)]
        self.picker = ipywidgets.Select(options=labels, rows=min(18, len(labels) + 1))
        self.picker.add_class("pw-picker").add_class("pw-keys-here").observe(self._pick, "value")
        self.stepper = Stepper()
        self._arrange_sided([self.status, self.stepper], [self.picker])
        self._pick()
        self._worker.wait(1)

    def _pick(self, _change: Any = None) -> None:
        row = self._rows[self.picker.value or 0]

        def job(limits: Limits) -> Iterator[Show]:
            result = result_in(row, **limits)
            remark = result.reason or game_of(result.start).remark(row)
            yield lambda: self._show(result)
            yield lambda: self.status.show(result.status, f"{result.verdict}. {remark}")

        self._submit(job, lambda: self._show(None), stale=self.stepper)

    def _show(self, result: Result | None) -> None:
        self.stepper.show(result or ())
        with self.hold_trait_notifications():
            self.set_trait("result", result)
            self.set_trait("position", result and result.start)

    def _picture(self) -> tuple[Sequence[Scene], str]:
        scenes, verdict = self.stepper._picture()
        which = f"Puzzle {(self.picker.value or 0) + 1} of {len(self._rows)}"
        return scenes, f"{which}. {verdict or 'It cannot be read'}. Run this cell to pick others."


def _label(number: int, row: Row) -> str:
    answer = row.get("status") if row.get("fewest") is None else f"length {row['fewest']}"
    parts = row.get("id"), answer, row.get("form") and f"form {row['form']}"
    return f"{number}. " + ", ".join(str(part) for part in parts if part not in (None, ""))
