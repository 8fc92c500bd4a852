"""The campaign, which scripts/rebuild_data.py builds."""

import json
from functools import cache

from puzzlewidgets.blockgrid.rules import Puzzle
from puzzlewidgets.blockgrid.text import parse
from puzzlewidgets.core import project_files

FILE = project_files.ROOT / "data" / "blockgrid_campaign.json"
CHAPTERS, LENGTH = 6, 20


def chapters() -> list[list[Puzzle]]:
    """The campaign: six lists of twenty puzzles. Winning first moves never rise along it."""
    puzzles = _stored()
    return [puzzles[first : first + LENGTH] for first in range(0, len(puzzles), LENGTH)]


@cache
def _stored() -> list[Puzzle]:
    return [parse(row["puzzle"]) for row in json.loads(FILE.read_bytes())["puzzles"]]
