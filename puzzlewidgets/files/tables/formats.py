"""The kinds of table file.

A new format is a module beside this one with the two functions of `TableFormat`, a branch in
`format_for`, and an entry in `SAVED_ENDINGS`. `json_format.py` is the shortest example.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

from puzzlewidgets.core.progress import Progress
from puzzlewidgets.core.words import either
from puzzlewidgets.files.tables import csv_format, json_format
from puzzlewidgets.files.tables.raw_table import RawTable

SAVED_ENDINGS = (".csv", ".xlsx", ".json")


class TableFormat(Protocol):
    """A format moves cells to and from a file. It knows nothing of puzzles or of pandas."""

    def read(self, path: Path, encoding: str | None, progress: Progress) -> RawTable: ...

    def write(
        self,
        path: Path,
        names: list[str],
        rows: Iterable[Sequence[Any]],
        types: dict[str, str] | None,
    ) -> None: ...


def format_for(path: Path) -> TableFormat:
    ending = path.suffix.lower()
    if ending in (".csv", ".tsv", ".txt"):
        return csv_format
    if ending == ".json":
        return json_format
    if ending == ".xlsx":
        from puzzlewidgets.files.tables import xlsx_format  # openpyxl is slow to import

        return xlsx_format
    message = f"A table's file name ends in {either(list(SAVED_ENDINGS))}, not {path.suffix!r}."
    if ending == ".jsonl":
        message += " For a checkpoint's rows, repeat its pw.sweep call."
        message += " For an experiment's, use pw.score."
    raise ValueError(message)
