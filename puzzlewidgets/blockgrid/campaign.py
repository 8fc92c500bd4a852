"""The campaign. Its file must not change, since browsers keep ticks by chapter and number."""

import json
from functools import cache

from puzzlewidgets.blockgrid.rules import Puzzle
from puzzlewidgets.blockgrid.text import parse
from puzzlewidgets.core import project_files

FILE = project_files.ROOT / "data" / "blockgrid_campaign.json"
CHAPTERS, LENGTH = 6, 20


def chapters() -> list[list[Puzzle]]:
    """Load the campaign: 120 proved puzzles, from easy to hard.

    Returns
    -------
    list of list of Puzzle
        Six chapters of twenty puzzles. No puzzle has more winning first moves than the one before.

    Examples
    --------
    >>> from puzzlewidgets import blockgrid
    >>> first_chapter = blockgrid.chapters()[0]
    >>> len(first_chapter)
    20
    """
    puzzles = _stored()
    return [puzzles[first : first + LENGTH] for first in range(0, len(puzzles), LENGTH)]


@cache
def _stored() -> list[Puzzle]:
    return [parse(row["puzzle"]) for row in json.loads(FILE.read_bytes())["puzzles"]]
