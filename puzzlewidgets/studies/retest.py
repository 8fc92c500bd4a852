"""What a change of rules does to each puzzle of a table."""

import math
import textwrap
from typing import Any

import pandas as pd

from puzzlewidgets.core import Budget, InvalidPuzzle, Limits, Result, Settings, Status, game_of
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.words import plural
from puzzlewidgets.studies.verify import changed_grades, claims_in
from puzzlewidgets.table.frame import games_in, row_by_row
from puzzlewidgets.table.rows import Row, split_options, under

CHANGES = ("same", "regraded", "shorter", "longer", "broken", "unknown")


def retest(table: pd.DataFrame, **options: Any) -> pd.DataFrame:
    """Solve each puzzle under other rules, as in `retest(table, hand=2)`. It takes limits too.

    A row keeps its label in `table`, so the two line up. It has the puzzle's `id`, its `change`,
    and its fewest moves `before` and `after`:

        same       no other length, and no other value for any grade that the table holds
        regraded   the same length, but another grade
        shorter    fewer moves, or a win where there was none
        longer     more moves
        broken     no win is left within its `max_moves`, or the rules allow no such start
        unknown    a limit stopped the search
    """
    rows = claims_in(table)
    rules, limits = split_options(games_in(table), options)
    changes = row_by_row(lambda row, each: _retest(row, rules, each), rows, _table, limits)
    return changes.set_axis(table.index[: len(changes)])


def summary(changes: pd.DataFrame) -> str:
    """The counts in a table from `retest`, then the puzzles whose answer changed."""
    ids = {change: list(changes["id"][changes["change"] == change]) for change in CHANGES}
    counts = ", ".join(f"{len(some):,} {change}" for change, some in ids.items() if some)
    lists = (
        textwrap.fill(
            f"{change}: {' '.join(map(str, ids[change]))}",
            100,
            subsequent_indent="  ",
            break_on_hyphens=False,
        )
        for change in CHANGES[2:]
        if ids[change]
    )
    return "\n".join([f"{plural(len(changes), 'puzzle')}: {counts or 'no change'}.", *lists])


def _retest(row: Row, rules: Settings, limits: Limits) -> Row:
    game, limit = game_of(row["game"]), row.get("max_moves")
    position = game.parse(row["puzzle"])
    game.warm_up()
    budget = Budget(**limits)
    before: float | None
    if row["status"] == Status.IMPOSSIBLE:
        before = math.inf
    elif row.get("fewest") is not None:
        before = whole("fewest", row["fewest"])
    else:
        before = _length(game.solve(position, max_moves=limit, **budget.left))
    try:
        result = game.solve(under(rules, position), max_moves=limit, **budget.left)
    except InvalidPuzzle:
        return {"id": row["id"], "change": "broken", "before": before, "after": None}
    if (after := _length(result)) is None or before is None:
        change = "unknown"
    elif after != before:
        change = "broken" if after == math.inf else "longer" if after > before else "shorter"
    elif grades := changed_grades(game, result, row, budget.left):
        change = "unknown" if set(grades.values()) == {None} else "regraded"
    else:
        change = "same"
    return {"id": row["id"], "change": change, "before": before, "after": after}


def _length(result: Result) -> float | None:
    return math.inf if result.status is Status.IMPOSSIBLE else result.fewest


def _table(rows: list[Row]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=["id", "change", "before", "after"])
    lengths = table[["before", "after"]].astype(float)
    return table.assign(**dict(lengths.mask(lengths == math.inf).astype("Int64")))
