"""Save puzzles, in the kind of file that the name's ending asks for."""

import inspect
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from puzzlewidgets.files import disk

# Each writer is a module and a function in it, which takes a path, the puzzles and its options.
_WRITERS = {
    ".csv": ("files.tables.write", "write_table"),
    ".xlsx": ("files.tables.write", "write_table"),
    ".json": ("files.tables.write", "write_table"),
    ".pdf": ("files.printing.pdf", "write_pdf"),
    ".gif": ("files.gif", "write_gif"),
    ".html": ("experiments.page", "write_page"),
}


def save(table: Any, path: str | Path, **options: Any) -> None:
    """Write a table, or positions, as .csv, .xlsx, .json, printable .pdf or playable .html.

    A result is saved as an animated .gif. A table loads back equal, or a warning says what was
    saved as text. If saving fails, a file already at `path` stays whole.

    A PDF's options are `title`, `answers`, `key`, `handout`, `lengths`, `instructions`,
    `max_moves`, `per_page`, `paper` and `time_limit`.
    """
    if isinstance(table, str | Path) and not isinstance(path, str | Path):
        raise TypeError('The puzzles come first, as in save(table, "set.csv").')
    path = disk.named(path)
    if (suffix := path.suffix.lower()) not in _WRITERS:
        raise ValueError(f"The file name must end in {', '.join(_WRITERS)}, not {suffix!r}.")
    module, function = _WRITERS[suffix]
    write = getattr(import_module(f"puzzlewidgets.{module}"), function)
    _check_options(write, options, suffix)
    if (
        options.get("key") is not None
        and disk.named(options["key"], "key").resolve() == path.resolve()
    ):
        raise ValueError("The key needs a file name of its own.")
    with disk.replacing(path) as scratch:
        write(scratch, table, **options)


def _check_options(write: Callable[..., None], options: dict[str, Any], suffix: str) -> None:
    arguments = inspect.getfullargspec(write)
    for name in () if arguments.varkw else options.keys() - arguments.kwonlyargs:
        known = ", ".join(arguments.kwonlyargs)
        raise TypeError(f"A {suffix} file has no option {name!r}. It has {known}.")
