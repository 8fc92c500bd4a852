"""Parallel forms: sets of equal difficulty, for testing the same people more than once."""

import re
import warnings
from collections.abc import Iterable, Sequence
from itertools import combinations, count, islice, product
from random import Random
from string import ascii_uppercase

import numpy as np
import pandas as pd

from puzzlewidgets.core import game_of
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.table.frame import column_list, require

MATCHED_ON = "matched_on"  # a column, so that it survives a file
RANK_WEIGHT = 0.3  # beside the means, when several measures compete
SHAKEN_PUZZLES = 3000  # the search restarts until it has gone over this many


def split_forms(
    table: pd.DataFrame, *, forms: int | Iterable[str] = 3, on: str | Sequence[str] | None = None
) -> pd.DataFrame:
    """Divide a set into forms: parts that are matched in difficulty.

    Each form gets the same number of puzzles of each length, give or take one. Puzzles of equal
    length are then swapped between forms, to bring the forms' means of `on` close together.

    Parameters
    ----------
    table : DataFrame
        Solved and graded puzzles, as `build_set` or `tabulate` gives.
    forms : int or list of str
        How many forms to make, which are named A, B, C and so on. Or else their names.
    on : str or list of str, optional
        The column or columns to match on. By default random_win_chance, or for Kanoodle the number
        of solutions. If all puzzles have the same value of that, `expanded` is used.

    Returns
    -------
    DataFrame
        The table with a `form` column. If `on` is a list, a `matched_on` column records it.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.build_set(match3, {2: 2, 3: 2})
    >>> forms = pw.split_forms(table, forms=2)
    >>> forms.groupby("form")["fewest"].sum().to_dict()
    {'A': 5, 'B': 5}
    """
    measures = _measures(table, on)
    names = _names(forms, len(table))
    for name in "fewest", *measures:
        if not np.isfinite(table[name].to_numpy(float, na_value=np.nan)).all():
            raise ValueError(f"Some puzzles have no {name}. Keep solved, graded ones only.")
    lengths = table["fewest"].to_numpy(int)
    values = table[measures].to_numpy(float)
    _, of_each_length = np.unique(lengths, return_counts=True)
    if any(of_each_length % len(names)):
        warnings.warn(
            f"The puzzles of some length do not divide equally among {len(names)} forms, so the "
            f"forms differ. For equal forms, have a multiple of {len(names)} of each length.",
            stacklevel=2,
        )
    # The mean rank keeps the forms alike where a few extreme values rule the plain mean.
    scores = np.column_stack([values, table[measures].rank().to_numpy(float)])
    scores = (scores - scores.mean(axis=0)) / np.maximum(scores.std(axis=0), 1e-300)
    ranked = np.lexsort((values[:, 0], lengths))
    form = np.empty(len(table), int)
    form[ranked] = np.arange(len(table)) % len(names)
    several = not (on is None or isinstance(on, str))
    if several:
        form = _balance(form, scores * np.repeat([1, RANK_WEIGHT], len(measures)), lengths)
    else:
        runs = (ranked[start : start + len(names)] for start in range(0, len(table), len(names)))
        pairs = []
        for run in runs:
            pairs += [(a, b) for a, b in combinations(run, 2) if lengths[a] == lengths[b]]
        _swap_neighbours(form, scores, pairs)
    split = table.assign(form=[names[i] for i in form])
    if several:
        return split.assign(**{MATCHED_ON: ", ".join(map(str, measures))})
    return split.drop(columns=MATCHED_ON, errors="ignore")


def compare_forms(table: pd.DataFrame, *, on: str | Sequence[str] | None = None) -> pd.DataFrame:
    """Sum up each form, so that you can check how well they match.

    Parameters
    ----------
    table : DataFrame
        A table with a `form` column, as `split_forms` gives.
    on : str or list of str, optional
        The columns to compare. By default, the list that `split_forms` was given, or else the
        measure that it uses by default.

    Returns
    -------
    DataFrame
        A row for each form. It counts the puzzles of each length, and gives the mean, median and
        standard deviation of each column in `on`.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.build_set(match3, {2: 2, 3: 2})
    >>> pw.compare_forms(pw.split_forms(table, forms=2))["mean fewest"].tolist()
    [2.5, 2.5]
    """
    require(table, "form")
    measures = _measures(table, _matched_on(table) if on is None else on)
    groups = table.groupby("form", observed=True)
    summary = pd.DataFrame({"puzzles": groups.size(), "mean fewest": groups["fewest"].mean()})
    lengths = pd.crosstab(table["form"], table["fewest"]).add_prefix("length ")
    spreads = [groups[x].agg(["mean", "median", "std"]).add_suffix(f" {x}") for x in measures]
    both = pd.concat([summary, lengths, *spreads], axis=1)
    return both.loc[in_order(summary.index), ~both.columns.duplicated()]


def _matched_on(table: pd.DataFrame) -> list[str] | None:
    """The columns that `split_forms` recorded and the table still has, in the order given."""
    if MATCHED_ON not in table:
        return None
    recorded = ", ".join(map(str, table[MATCHED_ON].dropna().unique()))
    # A name may itself hold a comma, so each is looked for whole.
    places = {name: f", {recorded}, ".find(f", {name}, ") for name in table.columns}
    found = [name for name in places if places[name] >= 0]
    if not found:
        return None
    return sorted(found, key=lambda name: places[name])


def in_order(forms: Iterable[str]) -> list[str]:
    """Forms' names as people list them: Z before AA, and p2 before p10."""
    names = list(forms)
    if all(re.fullmatch("[A-Z]*", str(name)) for name in names):
        return sorted(names, key=lambda name: (len(name), name))
    return sorted(names, key=_with_padded_numbers)


def _with_padded_numbers(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(name))


def _names(forms: int | Iterable[str], puzzles: int) -> list[str]:
    if isinstance(forms, str) or not isinstance(forms, Iterable):
        total = whole("forms", forms, 2)
        if puzzles < total:
            raise ValueError(
                f"{total} forms need at least {total} puzzles, but there are {puzzles}."
            )
        letters = ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))
        return list(islice(letters, total))
    names = [str(name) for name in islice(forms, puzzles + 1)]
    if len(names) > puzzles:
        raise ValueError(
            f"Each form needs a puzzle, but there are more forms than the {puzzles} puzzles."
        )
    whole("forms", len(names), 2)
    if len(set(names)) < len(names) or not all(name.strip() for name in names):
        raise ValueError("Each form needs a name of its own, but some are blank or repeated.")
    return names


def _measures(table: pd.DataFrame, on: str | Sequence[str] | None) -> list[str]:
    require(table, "game", "fewest")
    if table.empty:
        raise ValueError("The table has no puzzles.")
    if on is None:
        on = game_of(table["game"].iloc[0]).ease or "expanded"
        if {on, "expanded"} <= set(table.columns) and table[on].nunique() == 1:
            on = "expanded"  # every Kanoodle challenge has one solution, which tells none apart
        if on not in table.columns:
            raise ValueError(f"The table has no {on}. Grade it first with tabulate(table).")
    measures = list(dict.fromkeys(column_list(on)))
    if not measures:
        raise ValueError("on names no measure. Give a list of columns, or leave it out.")
    require(table, *measures)
    for name in measures:
        if not pd.api.types.is_numeric_dtype(table[name].infer_objects()):
            raise ValueError(f"Forms are matched on numbers, but {name} holds something else.")
    return measures


def _totals(form: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.array([scores[form == each].sum(axis=0) for each in range(form.max() + 1)])


def _swap_neighbours(form: np.ndarray, scores: np.ndarray, pairs: list[tuple[int, int]]) -> None:
    """Swap pairs between forms for as long as that brings the forms' totals closer."""
    totals = _totals(form, scores)
    improved = True
    while improved:
        improved = False
        for one, other in pairs:
            shift = scores[other] - scores[one]
            if shift @ (totals[form[one]] - totals[form[other]] + shift) < -1e-12:
                totals[form[one]] += shift
                totals[form[other]] -= shift
                form[one], form[other] = form[other], form[one]
                improved = True


def _balance(form: np.ndarray, scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Neighbours in one measure are far apart in another, so any two of a length may swap.

    Where no swap helps, a few at random lead to another start, and the best end is kept.
    """
    scores = np.rint(scores * 10_000).astype(np.int64)  # whole numbers tie alike on any machine
    alike = {length: np.flatnonzero(lengths == length) for length in np.unique(lengths)}
    peers = [alike[length] for length in lengths]
    rng = Random(0)
    least = _descend(form, scores, peers)
    best = form
    for _ in range(SHAKEN_PUZZLES // len(form)):
        form = best.copy()
        for _ in range(6):
            one = int(rng.random() * len(form))
            other = peers[one][int(rng.random() * len(peers[one]))]
            form[[one, other]] = form[[other, one]]
        imbalance = _descend(form, scores, peers)
        if imbalance < least:
            best, least = form, imbalance
    return best


def _descend(form: np.ndarray, scores: np.ndarray, peers: list[np.ndarray]) -> int:
    """Give each puzzle its best swap until none helps. Returns the forms' squared totals."""
    totals = _totals(form, scores)
    improved = True
    while improved:
        improved = False
        for one, others in enumerate(peers):
            shifts = scores[others] - scores[one]
            changes = (shifts * (totals[form[one]] - totals[form[others]] + shifts)).sum(axis=1)
            best = changes.argmin()
            if changes[best] < 0:
                other = others[best]
                totals[form[one]] += shifts[best]
                totals[form[other]] -= shifts[best]
                form[one], form[other] = form[other], form[one]
                improved = True
    return int((totals**2).sum())
