"""The module that reads and writes each kind of table file."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

_MODULES = {".csv": "csv", ".tsv": "csv", ".txt": "csv", ".xlsx": "xlsx", ".json": "json"}
_JOURNALS = " For a checkpoint's rows, repeat its pw.sweep call. For an experiment's, use pw.score."


def format_for(path: Path) -> ModuleType:
    if (name := _MODULES.get(path.suffix.lower())) is None:
        raise ValueError(
            f"A table's file name ends in .csv, .xlsx or .json, not {path.suffix!r}."
            + (_JOURNALS if path.suffix.lower() == ".jsonl" else "")
        )
    return import_module(f"puzzlewidgets.files.tables.{name}_format")
