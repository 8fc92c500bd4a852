"""A heatmap of rates, whose cells can be picked by pointer or by key."""

from collections import Counter
from typing import Any

import anywidget
import traitlets

from puzzlewidgets.core.words import plural
from puzzlewidgets.studies.rates import (
    NO_SUCH_BOARD,
    SOME_UNKNOWN,
    THIN,
    THIN_NOTE,
    percent,
    wilson,
)
from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.lifetime import Closing


class RateMap(Closing, anywidget.AnyWidget):
    _esm = script("widgets/live_map/rate_map.js")
    _css = style("widgets/live_map/rate_map.css")

    axes = traitlets.List[Any]().tag(sync=True)  # for x, then y: its label and its values' names
    cells = traitlets.List[Any]().tag(sync=True)  # cells[i][j] is at x's value i and y's value j
    picked = traitlets.List[int]().tag(sync=True)  # [i, j], or empty


# A cell's "notes" explain its marks, in a key under the map.
IMPOSSIBLE_CELL = {"text": "×", "words": "No such board can exist.", "notes": [NO_SUCH_BOARD]}


def rate_cell(statuses: Counter[str]) -> dict[str, Any]:
    """A cell for boards with these statuses. Its figures are those of `solvability`."""
    boards = statuses.total()
    solved = statuses["solved"]
    unknown = statuses["unknown"]
    if not boards:
        return {"text": "…", "words": "No boards yet."}
    low = percent(float(wilson(solved / boards, boards)[0]))
    high = percent(float(wilson((solved + unknown) / boards, boards)[1]))
    if unknown == boards:
        words = f"A limit stopped the search of {plural(boards, 'board')}."
        return {"text": "?", "words": words, "notes": [SOME_UNKNOWN]}
    rate = solved / (boards - unknown)
    text = percent(rate)
    tried = plural(boards, "board")
    notes = [THIN_NOTE] if boards < THIN else []
    if unknown:
        text += "?"
        notes.append(SOME_UNKNOWN)
        tried += f", {unknown:,} unknown"
    return {
        "rate": rate,
        "text": text,
        "span": f"{low.removesuffix('%')}–{high.removesuffix('%')}",
        "thin": boards < THIN,
        "notes": notes,
        "words": f"{percent(rate)} solvable, 95% interval {low} to {high}. {tried}.",
    }
