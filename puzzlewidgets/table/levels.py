"""A campaign is a puzzle table whose `chapter` and `number` give each row a place of its own."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from puzzlewidgets.core.words import shown
from puzzlewidgets.table.reader import PuzzleRow


class Level(NamedTuple):
    """A place in a campaign. Levels sort in the order of play."""

    chapter: int
    number: int

    def __str__(self) -> str:
        return f"{self.chapter}-{self.number}"


def levels_of(rows: Sequence[PuzzleRow]) -> list[Level]:
    """Each row's level. If the rows are no campaign, ValueError says why."""
    if not rows:
        raise ValueError("The campaign has no levels.")
    levels = [Level(_place(row, "chapter"), _place(row, "number")) for row in rows]
    level, count = Counter(levels).most_common(1)[0]
    if count > 1:
        raise ValueError(
            f"{count} puzzles have chapter {level.chapter} and number {level.number}. "
            "Give each level a place of its own."
        )
    return levels


def by_level(rows: Sequence[PuzzleRow]) -> dict[Level, PuzzleRow]:
    """A campaign's rows, in the order of play."""
    return dict(sorted(zip(levels_of(rows), rows, strict=True), key=lambda pair: pair[0]))


def levels_if_any(rows: Sequence[PuzzleRow]) -> list[Level]:
    """Each row's level, or no levels at all. A table may have other uses for those columns."""
    if not has_level_columns(rows):
        return []
    try:
        return levels_of(rows)
    except ValueError as error:
        warnings.warn(f"The puzzles are shown without chapters. {error}", stacklevel=3)
        return []


def has_level_columns(rows: Sequence[PuzzleRow]) -> bool:
    return bool(rows) and len(level_columns(rows[0])) == len(Level._fields)


def level_columns(row: PuzzleRow) -> dict[str, str]:
    """Which of chapter and number the row has, and how it spells each, as in "Chapter"."""
    spelled = {name.strip().lower(): name for name in row.cells}
    spelled |= {name: name for name in row.cells}  # the exact name comes first
    return {column: spelled[column] for column in Level._fields if column in spelled}


def _place(row: PuzzleRow, column: str) -> int:
    columns = level_columns(row)
    if column not in columns:
        raise ValueError(
            f"A campaign is a table with the columns chapter and number, but there is no {column}. "
            "Make one with pw.build_campaign, or add those columns to your table."
        )
    value = row.number(columns[column])
    if type(value) is not int or value < 0:
        found = "none" if value is None else shown(value)
        raise ValueError(f"A level's {column} must be a whole number, but {row.id} has {found}.")
    return value
