"""Where the solvable share crosses a level, and how sure that place is."""

import warnings
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from puzzlewidgets.core.arguments import number
from puzzlewidgets.studies.rates import board_counts, interval, percent
from puzzlewidgets.studies.sweeps.grid import listing
from puzzlewidgets.table.frame import column_list, pooled_in, require

STEPS = 500  # places between two swept values at which the interval is tried


class Crossing(NamedTuple):
    threshold: float = np.nan
    low: float = np.nan
    high: float = np.nan
    note: str = ""


def threshold(
    table: pd.DataFrame, *, x: str, by: str | Sequence[str] = (), rate: float = 0.5
) -> pd.DataFrame:
    """Estimate the value of a parameter at which the solvable share crosses a level.

    It joins the rates at the swept values with straight lines. If they cross the level twice, you
    get the first crossing and a warning.

    Parameters
    ----------
    table : DataFrame
        A puzzle table from `sweep`.
    x : str
        The parameter, which must have two or more numbers as values.
    by : str or list of str, optional
        The columns to group by. A warning names any varied parameter that you leave out.
    rate : float
        The level, between 0 and 1.

    Returns
    -------
    DataFrame
        A row for each group, with `threshold` and its 95% interval, `low` and `high`. An end that
        lies beyond the swept values is infinite. With no crossing, all three are NaN.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.sweep(match3, vary={"max_moves": range(2, 7)}, blocks=9, samples=50)
    >>> pw.threshold(table, x="max_moves").round(1)
       threshold  low  high
    0        3.3  2.9   3.7
    """
    by = column_list(by)
    require(table, "status", x, *by)
    if not 0 < number("rate", rate, 0, 1) < 1:
        raise ValueError(f"rate must be a share between 0 and 1, such as 0.5, but rate={rate!r}.")
    if x in by:
        raise ValueError(f"{x} is both x and in by. Give it in one place.")
    if not pd.api.types.is_numeric_dtype(table[x]):
        hint = " Sweep rows or columns in its place." if x == "size" else ""
        raise ValueError(f"x must be a column of numbers, but {x} is not.{hint}")
    table = table.dropna(subset=x)
    if table[x].nunique() < 2:
        raise ValueError(f"A threshold needs two or more values of {x}. Vary it in the sweep.")
    groups: Any = table.groupby(by, dropna=False, observed=True) if by else [((), table)]
    found = []
    notes = []
    for values, rows in groups:
        group = dict(zip(by, values, strict=True))
        crossing = _cross(rows, x, rate)
        found.append(group | crossing._asdict())
        if crossing.note:
            subject = f"For {listing([group])}, the rate" if by else "The rate"
            notes.append(f"{subject} {crossing.note}")
    if pooled := pooled_in(table, [x, *by]):
        notes.append(f"Pooled over {', '.join(pooled)}. To keep them apart, give by={by + pooled}.")
    if notes:
        warnings.warn("\n".join(notes), stacklevel=2)
    return pd.DataFrame(found).drop(columns="note")


def _cross(table: pd.DataFrame, x: str, level: float) -> Crossing:
    counts = board_counts(table, [x])
    values = np.sort(table[x].unique().astype(float))
    totals = counts.groupby("group").sum()
    rates = (totals["solved"] / (totals["samples"] - totals["unknown"])).to_numpy()
    decided = ~np.isnan(rates)
    crossings = _crossings(values[decided], rates[decided] - level)
    span = f"for {x} from {values[0]:g} to {values[-1]:g}"
    if not decided.any():
        return Crossing(note=f"is unknown {span}. Raise the limits.")
    if not crossings or len(values) < 2:
        reach = f"{percent(np.nanmin(rates))} to {percent(np.nanmax(rates))}"
        return Crossing(note=f"never crosses {percent(level)} {span}: it is {reach}.")

    places = np.interp(np.arange(STEPS * (len(values) - 1) + 1) / STEPS, range(len(values)), values)
    above = _band(counts["solved"], counts["samples"], upper=False) > level
    below = _band(counts["solved"] + counts["unknown"], counts["samples"], upper=True) < level
    side = above.astype(int) - below  # 1 where surely above, -1 where surely below, else 0
    sure = np.flatnonzero(side).tolist()
    stretches = [list(same) for _, same in groupby(sure, side.__getitem__)]
    # The first crossing lies between the first two stretches that are surely on opposite sides.
    start, end = 0, len(places) - 1
    if len(stretches) > 1:
        start, end = stretches[0][0], stretches[1][-1]
    first = [place for place in crossings if places[start] <= place <= places[end]]
    if not first:
        first = crossings
    middle = first[(len(first) - 1) // 2]  # noise makes a slow curve cross several times
    doubt = [middle, *places[start + np.flatnonzero(side[start : end + 1] == 0)]]
    low = min(doubt) if side[start] else -np.inf
    high = max(doubt) if side[end] else np.inf
    note = ""
    if len(stretches) > 2 or len(first) % 2 == 0:
        note = f"crosses {percent(level)} more than once {span}. This is the first crossing."
    return Crossing(float(middle), float(low), float(high), note)


def _crossings(values: Any, excess: Any) -> list[float]:
    """Where a line through these points is zero."""
    between = (
        a + (b - a) * here / (here - there)
        for (a, here), (b, there) in pairwise(zip(values, excess, strict=True))
        if here * there < 0
    )
    return sorted([*values[excess == 0], *between])


def _band(wins: Any, sizes: Any, *, upper: bool) -> Any:
    """One edge of the curve's 95% band.

    Between two values the curve mixes two rates. Their margins add as errors do: in squares if
    the boards differ, and nearly in full if both values met the same boards.
    """
    group = wins.index.get_level_values("group")
    rates = np.bincount(group, wins) / np.bincount(group, sizes)
    low, high = interval(wins, sizes, group)
    margins = abs((high if upper else low) - rates)
    side = 1 if upper else -1
    errors = wins - rates[group] * sizes
    share = np.arange(STEPS) / STEPS
    edge = []
    for i in range(len(rates) - 1):
        here, there = errors.loc[i], errors.loc[i + 1]
        scale = np.sqrt((here**2).sum() * (there**2).sum())
        correlation = (here * there).sum() / scale if scale else 0
        a, b = (1 - share) * margins[i], share * margins[i + 1]
        margin = np.sqrt((a**2 + b**2 + 2 * correlation * a * b).clip(0))
        edge.append((1 - share) * rates[i] + share * rates[i + 1] + side * margin)
    return np.concatenate([*edge, [rates[-1] + side * margins[-1]]])
