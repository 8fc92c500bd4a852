"""Puzzles as pictures and a conditions file, for PsychoPy and programs like it."""

import ast
import builtins
import keyword
import re
import tempfile
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from puzzlewidgets.core import Position
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.core.words import shown
from puzzlewidgets.drawing import png
from puzzlewidgets.files import disk
from puzzlewidgets.files.tables import csv_format
from puzzlewidgets.files.tables.cells import write_cell
from puzzlewidgets.files.tables.write import as_table
from puzzlewidgets.table.reader import PuzzleRow, read_rows

# Names that PsychoPy's Builder refuses as columns, or that its scripts use for themselves.
_RESERVED = """
    asarray average buttons clear clock colors component copy core cos currentLoop data
    defaultKeyboard deg2rad deviceManager dlg endExpNow endExperiment environmenttools event expInfo
    expName expVersion eyetracker filename frameDur frameN frameTolerance fromkeys get globalClock
    gui hardware ioServer items keyboard KeyResponse keys layout level linspace locale_setup log
    log10 logFile logging microphone misc normal np os paramName pauseExperiment pi plugins pop
    popitem prefs priority psychopy psychopyVersion rad2deg randchoice randint random
    routineForceEnded routineTimer run runAtExit saveData self setdefault setupData setupDevices
    setupLogging setupWindow showExpInfoDlg shuffle sin sound sqrt std sys t tan trial
    trialComponents trials tThisFlip tThisFlipGlobal update values visual win x y FINISHED FOREVER
    NOT_STARTED PAUSED PILOTING PLAYING PRESSED RELEASED STARTED STOPPED STOPPING
"""
_MADE_UP = re.compile(r"(this|these|continue)[A-Z]\w*")  # as Builder names its own variables
_FORMULA = re.compile(r"\s*[=+\-@].*\w", re.DOTALL)
_NUMBER = re.compile(r"\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*", re.IGNORECASE)
_PICTURE = re.compile(r"images/\d{3,}_\w*\.png", re.ASCII)


def export_experiment(
    table: pd.DataFrame | Iterable[Position],
    folder: str | Path,
    *,
    dpi: int = 200,
    image: str = "image",
    progress: Progress = True,
) -> Path:
    """Write a picture of each puzzle, and a conditions file that PsychoPy can read.

    Column names become variable names that PsychoPy has not taken: "my notes" becomes my_notes, and
    id becomes puzzle_id. A cell that PsychoPy or a spreadsheet would run as code is refused.

    Parameters
    ----------
    table : DataFrame or list of positions
        The puzzles, with any columns of your own.
    folder : str or Path
        Gets conditions.csv and an images folder. The pictures of an earlier export are removed.
    dpi : int
        The resolution of the pictures.
    image : str
        The name of the column that holds each picture's path. Builder calls its first Image
        component "image" too, so rename one of them.
    progress : bool or function
        False hides the bar. A function is called in its place with the count of rows done.

    Returns
    -------
    Path
        The conditions file.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> pw.export_experiment([match3.parse("RR.R")], "psychopy", image="picture").name
    'conditions.csv'
    """
    folder = disk.named(folder, "folder")
    table = as_table(table, progress)
    dpi = whole("dpi", dpi, 20, 1200)
    if not isinstance(image, str) or _variable(image) != image:
        raise ValueError(
            f'PsychoPy cannot use image={shown(image)} as a name. Try image="picture".'
        )
    rows = read_rows(table)
    positions = [row.start for row in rows]
    header = _header(image, table.columns)
    pictures = [_picture_name(number, row) for number, row in enumerate(rows, 1)]
    lines = []
    for number, (picture, row) in enumerate(zip(pictures, rows, strict=True), 1):
        cells = [_plain(value, number, name) for name, value in row.cells.items()]
        lines.append([picture, *cells])

    conditions = folder / "conditions.csv"
    stale = _pictures_in(conditions) - set(pictures)
    (folder / "images").mkdir(parents=True, exist_ok=True)
    # Everything is made aside first, so that a failure leaves an earlier export whole.
    with disk.replacing(conditions) as scratch, tempfile.TemporaryDirectory(dir=folder) as aside:
        csv_format.write_plain(scratch, [header, *lines])
        for i, position in enumerate(with_progress(positions, len(rows), "rows drawn", progress)):
            Path(aside, str(i)).write_bytes(png([position.scene()], dpi=dpi))
        for i, picture in enumerate(pictures):
            Path(aside, str(i)).replace(folder / picture)
    for picture in stale:
        (folder / picture).unlink(missing_ok=True)
    return conditions


def _header(image: str, columns: Iterable[str]) -> list[str]:
    header = [image]
    for column in columns:
        name = _variable(column)
        while name in header:
            name += "_2"
        header.append(name)
    return header


def _picture_name(number: int, row: PuzzleRow) -> str:
    """From the row's number and a tamed id, so that no text can steer the path."""
    word = _word(str(row.stored_id or "puzzle"))
    return f"images/{number:03}_{word[:60]}.png"


def _plain(value: Any, number: int, column: str) -> Any:
    cell = write_cell(value)
    if not isinstance(cell, str):
        return cell
    where = f"Row {number}, column {column}"
    if cell.startswith("[") and cell.endswith("]") and not _is_plain_list(value):
        raise ValueError(
            f"{where}: PsychoPy would run {cell[:60]!r}. Leave out the square brackets."
        )
    if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        raise ValueError(
            f"{where}: a spreadsheet would run {cell[:60]!r}. Begin it with another character."
        )
    return cell


def _is_plain_list(value: Any) -> bool:
    """A real list of numbers or text, such as a position, which PsychoPy reads back as it was."""
    with suppress(ValueError, SyntaxError):
        return isinstance(value, list) and ast.literal_eval(str(value)) == value
    return False


def _pictures_in(conditions: Path) -> set[str]:
    """The pictures that an export listed. Any other file in its folder is the user's own."""
    with suppress(FileNotFoundError):
        return set(_PICTURE.findall(conditions.read_text("utf-8", "replace")))
    return set()


def _variable(column: str) -> str:
    name = _word(column) or "column"
    python = name[0].isdigit() or keyword.iskeyword(name) or hasattr(builtins, name)
    psychopy = name in _RESERVED.split() or _MADE_UP.fullmatch(name)
    return f"puzzle_{name}" if python or psychopy else name


def _word(text: str) -> str:
    unaccented = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"\W+", "_", unaccented).strip("_")
