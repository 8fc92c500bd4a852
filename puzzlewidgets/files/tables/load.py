"""Read a puzzle table, however it was last saved."""

import warnings
from pathlib import Path
from typing import Any

import pandas as pd

from puzzlewidgets.core import Game, Size, game_of
from puzzlewidgets.core.progress import Progress
from puzzlewidgets.files import disk
from puzzlewidgets.files.tables import puzzlegen_format, typed_list
from puzzlewidgets.files.tables.formats import format_for
from puzzlewidgets.files.tables.raw_table import simplified
from puzzlewidgets.files.tables.reading import Reading


def load(
    path: str | Path,
    *,
    game: Any = None,
    size: Size | None = None,
    encoding: str | None = None,
    progress: Progress = True,
) -> pd.DataFrame:
    """The puzzle table in a .csv, .txt, .xlsx or .json file of up to 100 MB.

    Only a `puzzle` column is needed. With `game`, a plain list of puzzles will do. It also reads
    puzzlegen's CSV, which does not store its grid `size`. A fault raises ValueError with its row,
    and a doubtful guess, such as at the `encoding`, gives a warning.
    """
    path = disk.named(path)
    try:
        table, doubts = read(
            path, None if game is None else game_of(game), size, encoding, progress
        )
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    for doubt in doubts:
        warnings.warn(f"{path.name}: {doubt}", stacklevel=2)
    return table


def read(
    path: Path, game: Game | None, size: Size | None, encoding: str | None, progress: Progress
) -> tuple[pd.DataFrame, list[str]]:
    reader = format_for(path)
    disk.check_size(path.stat().st_size)
    sheet = reader.read(path, encoding, progress)
    if sheet.header is None:
        listed = typed_list.as_table(sheet.lines, game)
        sheet = listed._replace(doubts=sheet.doubts + listed.doubts)
    elif "puzzle" not in map(simplified, sheet.header):
        sheet = puzzlegen_format.as_puzzles(sheet, size)
    reading = Reading(sheet, game, progress)
    return reading.table(), [*sheet.doubts, *reading.doubts.values()]
