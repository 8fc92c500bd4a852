"""Save puzzles, in the kind of file that the name's ending asks for."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from puzzlewidgets.files import disk
from puzzlewidgets.files.tables.formats import SAVED_ENDINGS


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
    ending = path.suffix.lower()
    write = _writer_for(ending)
    _check_options(write, options, ending)
    key = options.get("key")
    if key is not None and disk.named(key, "key").resolve() == path.resolve():
        raise ValueError("The key needs a file name of its own.")
    with disk.replacing(path) as scratch:
        write(scratch, table, **options)


def _writer_for(ending: str) -> Callable[..., None]:
    """A function of a path, the puzzles and its options.

    Each is imported only when it is needed, so that saving a page loads no pandas or matplotlib.
    """
    if ending in SAVED_ENDINGS:
        from puzzlewidgets.files.tables.write import write_table

        return write_table
    if ending == ".pdf":
        from puzzlewidgets.files.printing.pdf import write_pdf

        return write_pdf
    if ending == ".gif":
        from puzzlewidgets.files.gif import write_gif

        return write_gif
    if ending == ".html":
        from puzzlewidgets.experiments.page import write_page

        return write_page
    endings = ", ".join([*SAVED_ENDINGS, ".pdf", ".gif", ".html"])
    raise ValueError(f"The file name must end in {endings}, not {ending!r}.")


def _check_options(write: Callable[..., None], options: dict[str, Any], ending: str) -> None:
    arguments = inspect.getfullargspec(write)
    if arguments.varkw:  # it takes any keyword, and checks them itself
        return
    for name in options:
        if name not in arguments.kwonlyargs:
            known = ", ".join(arguments.kwonlyargs)
            raise TypeError(f"A {ending} file has no option {name!r}. It has {known}.")
