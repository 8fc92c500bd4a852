"""How often boards can be solved, and how sure that figure is."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from puzzlewidgets.core import Status
from puzzlewidgets.table.frame import column_list, require

Z = NormalDist().inv_cdf(0.975)
THIN = 30  # with fewer boards, 0% could well be 10%

# What the marks in a map of rates mean.
THIN_NOTE = f"Hatched: fewer than {THIN} boards, so the rate is rough."
NO_SUCH_BOARD = "× No such board can exist."
SOME_UNKNOWN = "? Some searches stopped without an answer."


def solvability(table: pd.DataFrame, *, by: str | Sequence[str] = ()) -> pd.DataFrame:
    """Work out the share of puzzles that can be solved, with its 95% interval.

    Parameters
    ----------
    table : DataFrame
        A puzzle table, usually from `sweep`.
    by : str or list of str, optional
        The columns to group by. By default the whole table is one group.

    Returns
    -------
    DataFrame
        A row for each group, with the columns in `by` and these:

        - samples: the number of rows in the group.
        - solved, impossible, unknown: how many of them have each status.
        - rate: solved / (solved + impossible).
        - low, high: the Wilson 95% interval. `low` counts the unknown rows as impossible, and
          `high` counts them as solved.
        - boards: the number of distinct puzzles. It appears only where a group holds one puzzle
          under several move limits, and the interval then allows for that.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.sweep(match3, vary={"blocks": [9, 12]}, samples=50)
    >>> pw.solvability(table, by="blocks").round(2)
       blocks  samples  solved  impossible  unknown  rate   low  high
    0       9       50      39          11        0  0.78  0.65  0.87
    1      12       50      10          40        0  0.20  0.11  0.33
    """
    by = list(dict.fromkeys(column_list(by)))
    counts = board_counts(table, by)
    group = counts.index.get_level_values("group")
    rates = counts.groupby(group).sum()
    sizes = counts["samples"]
    low, _ = interval(counts["solved"], sizes, group)
    _, high = interval(counts["solved"] + counts["unknown"], sizes, group)
    decided = rates["samples"] - rates["unknown"]
    rates = rates.assign(rate=rates["solved"] / decided, low=low, high=high)
    if (sizes > 1).any():
        rates["boards"] = sizes.groupby(group).size()
    rates = rates.reset_index(drop=True)
    if by:
        names = table.groupby(by, dropna=False, observed=True).size().index.to_frame(index=False)
        return pd.concat([names, rates], axis=1)
    if rates.empty:
        return rates.reindex([0], fill_value=0).assign(rate=np.nan, low=0.0, high=1.0)
    return rates


def board_numbers(table: pd.DataFrame) -> "pd.Series[int]":
    """A number for each row, shared by the rows that hold one draw of a board.

    Two seeds that happen to give the same board are two draws, and both are evidence.
    """
    names = [name for name in ("puzzle", "seed", "sample") if name in table]
    if "puzzle" in names or len(names) == 2:
        return table.groupby(names, dropna=False, observed=True, sort=False).ngroup()
    return pd.Series(range(len(table)), table.index)


def board_counts(table: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """The rows of each status, for each board in each group. Groups are numbered in order."""
    require(table, "status", *by)
    if strange := set(table["status"].unique()) - set(Status):
        raise ValueError(f"status must be solved, impossible or unknown, not {strange.pop()!r}.")
    group = table.groupby(by, dropna=False, observed=True).ngroup().to_numpy() if by else 0
    marks = {status.value: (table["status"] == status.value).to_numpy(int) for status in Status}
    keys = {"group": group, "board": board_numbers(table).to_numpy(), "samples": 1}
    return pd.DataFrame(keys | marks).groupby(["group", "board"]).sum()


def interval(wins: Any, sizes: Any, group: Any) -> tuple[Any, Any]:
    """Each group's 95% interval, from the wins and the rows of each of its boards.

    It is Wilson's, for the number of unrelated rows that would vary as much as these boards do.
    """

    def total(values: Any) -> Any:
        return np.bincount(group, values)

    rows = total(sizes)
    squares = total(sizes**2)
    boards = np.bincount(group)
    rate = total(wins) / rows
    variance = rate * (1 - rate)
    spread = total((wins - rate[group] * sizes) ** 2)
    spread = spread + variance * (squares - rows) / boards  # a few boards understate it
    least = rows**2 / squares  # if a board's rows always agree, as they do at 0% and 100%
    worth = np.divide(rows**2 * variance, spread, out=least.copy(), where=variance * spread > 0)
    return wilson(rate, worth.clip(least))


def wilson(rate: Any, n: Any) -> tuple[Any, Any]:
    middle = rate * n + Z**2 / 2
    reach = Z * (n * rate * (1 - rate) + Z**2 / 4) ** 0.5
    low = (middle - reach) / (n + Z**2)
    high = (middle + reach) / (n + Z**2)
    return np.where(rate == 0, 0.0, low), np.where(rate == 1, 1.0, high)


def percent(rate: float) -> str:
    """A rate in as few digits as tell it from none and from all: 0.02%, 4.5%, 45%, 99.7%."""
    if pd.isna(rate):
        return ""
    if 0.995 <= rate < 1:
        shortfall = float(f"{100 * (1 - rate):.1g}")  # to one significant digit
        return f"{100 - shortfall:.10g}%"
    if rate < 0.1:
        return f"{np.format_float_positional(100 * rate, 2, fractional=False, trim='-')}%"
    return f"{rate:.0%}"
