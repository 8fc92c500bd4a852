"""A campaign's difficulty curve, and its playtesters' results."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from puzzlewidgets.core.words import plural
from puzzlewidgets.drawing.pictures import check_axes
from puzzlewidgets.studies.campaigns.hardness import CHANCE, falls, grade_ordering
from puzzlewidgets.studies.campaigns.playtests import Playtest, out_of_order, playtests
from puzzlewidgets.studies.charts import theme
from puzzlewidgets.studies.charts.facets import add_notes_under, check_table, label_of
from puzzlewidgets.table.levels import Level, by_level
from puzzlewidgets.table.reader import PuzzleRow, read_rows

MOST_CHAPTER_TICKS = 20


def plot_campaign(
    campaign: pd.DataFrame,
    *,
    scores: pd.DataFrame | None = None,
    by: str | None = None,
    ax: Axes | None = None,
) -> Any:
    """Chart how a campaign gets harder, level by level. In every panel, harder is higher.

    Parameters
    ----------
    campaign : DataFrame
        A puzzle table with `chapter` and `number`, as `build_campaign` gives.
    scores : DataFrame, optional
        Playtesters' attempts, from `score`. They add a panel: the moves that each playtester made
        until they first won without a hint. Attempts from before a repair are found too.
        It marks a few levels as out of order. Without those, no level has twice the median moves
        of a later one.
    by : str, optional
        The grade to chart. By default the one that the levels are ordered by.
    ax : matplotlib Axes, optional
        The place to divide into panels. By default, a new figure.

    Returns
    -------
    array of Axes
        The panels of the lengths, of the grade and, with `scores`, of the playtesters.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import kanoodle
    >>> axes = pw.plot_campaign(pw.build_campaign(kanoodle, chapters=3, levels=4))
    """
    check_table(campaign, "game", "puzzle")
    in_order = by_level(read_rows(campaign))
    levels = list(in_order)
    rows = list(in_order.values())
    if by is None:
        by = grade_ordering(rows[0].game, rows)
    else:
        check_table(campaign, by)
    lengths = _numbers(rows, "fewest")
    grades = _numbers(rows, by)
    results = None if scores is None else playtests(rows, scores)

    axes = _panels(ax, [1, 2] if results is None else [1, 2, 2.4])
    _draw_lengths(axes[0], lengths)
    _draw_grades(axes[1], grades, by, falling=falls(rows[0].game, by))
    if results is not None:
        _draw_playtests(axes[2], results, levels, lengths)
    _mark_chapters(axes, levels)
    return axes


def _numbers(rows: Sequence[PuzzleRow], column: str) -> list[Any]:
    values = [row.number(column) for row in rows]
    for row, value in zip(rows, values, strict=True):
        if not isinstance(value, int | float):
            raise ValueError(
                f"{row.id} has no number for {column}. Chart only solved and graded levels, as "
                "tabulate(campaign) gives."
            )
    return values


def _panels(ax: Axes | None, heights: list[float]) -> Any:
    check_axes(ax)
    if ax is None:
        inches = 9 * theme.font_scale(), (0.9 + 1.15 * sum(heights)) * theme.font_scale()
        ax = pyplot.figure(figsize=inches, layout="constrained").subplots()
    place = ax.get_subplotspec()
    if place is None:
        raise ValueError("A campaign's panels need an ax from subplots(), or none.")
    ax.remove()
    return place.subgridspec(len(heights), 1, height_ratios=heights).subplots(sharex=True)


def _draw_lengths(ax: Axes, lengths: list[int]) -> None:
    places = range(len(lengths))
    dots: dict[str, Any] = {"marker": "o", "markersize": 3, "markeredgewidth": 0}
    color = theme.series_colors()[0]
    sns.lineplot(x=places, y=lengths, drawstyle="steps-mid", color=color, ax=ax, **dots)
    ax.set(ylabel="Fewest\nmoves", ylim=(min(lengths) - 0.5, max(lengths) + 0.5))
    ax.yaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))


def _draw_grades(ax: Axes, grades: list[float], by: str, *, falling: bool) -> None:
    color = theme.series_colors()[0]
    sns.scatterplot(x=range(len(grades)), y=grades, color=color, s=16, linewidth=0, ax=ax)
    ax.set_ylabel("Chance that\nrandom play wins" if by == CHANCE else label_of(by))
    if by == CHANCE and min(grades) > 0:
        ax.set_yscale("log")
    elif all(isinstance(grade, int) for grade in grades):
        ax.yaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
    if falling:
        ax.invert_yaxis()


def _draw_playtests(
    ax: Axes, results: dict[int, Playtest], levels: list[Level], lengths: list[int]
) -> None:
    colors = theme.series_colors()
    wins = [moves for result in results.values() for moves in result.moves if moves < math.inf]
    most = max(*wins, *lengths, 2)
    no_win = 2 * most  # the height of the line for those who did not win

    each = [(place, min(n, no_win)) for place, result in results.items() for n in result.moves]
    x, y = zip(*each, strict=True)
    faint: dict[str, Any] = {"color": theme.text_color(), "alpha": 0.25, "linewidth": 0}
    sns.scatterplot(x=x, y=y, s=9, label="One playtester", ax=ax, **faint)
    medians = {place: min(result.typical, no_win) for place, result in results.items()}
    solid: dict[str, Any] = {"color": colors[0], "linewidth": 0}
    sns.scatterplot(x=list(medians), y=list(medians.values()), s=22, label="Median", ax=ax, **solid)

    marked = out_of_order(results, lengths)
    if marked:
        ring: dict[str, Any] = {"facecolor": "none", "edgecolor": colors[3], "linewidth": 1.5}
        heights = [medians[place] for place in marked]
        sns.scatterplot(x=marked, y=heights, s=110, label="Out of order", ax=ax, **ring)

    ax.set(yscale="log", ylabel="Moves until a win,\nover all attempts")
    lowest = min([*wins, *lengths])
    ax.set_ylim(lowest / 1.3, 1.3 * no_win)
    subs = (1, 2, 5) if most < 200 else (1,)
    ticks = [t for t in LogLocator(subs=subs).tick_values(1, most) if lowest <= t <= 1.3 * most]
    ticks = ticks or [lowest]
    ax.set_yticks([*ticks, no_win], [*(f"{tick:,.0f}" for tick in ticks), "no win"])
    ax.yaxis.set_minor_locator(NullLocator())
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, frameon=False, borderaxespad=0)
    notes = _notes(results, [levels[place] for place in marked])
    add_notes_under(ax, notes)


def _notes(results: dict[int, Playtest], marked: list[Level]) -> list[str]:
    notes = ["No level is out of order."]
    if marked:
        notes = [f"Out of order (chapter-level): {', '.join(map(str, marked))}."]
    counts = [len(result.moves) for result in results.values()]
    players = plural(max(counts), "playtester")
    if min(counts) < max(counts):
        players = f"{min(counts)} to {players}"
    notes.append(f"{players} for each level that was played.")
    if marked:
        notes.append("With few, a mark may be chance.")
    if former := sum(result.former for result in results.values()):
        notes.append(f"The results of {plural(former, 'level')} are from before the repair.")
    return notes


def _mark_chapters(axes: Sequence[Axes], levels: list[Level]) -> None:
    """Shade every other chapter, and put its number under its middle."""
    places: dict[int, list[int]] = {}
    for place, level in enumerate(levels):
        places.setdefault(level.chapter, []).append(place)
    for ax in axes:
        theme.style_axes(ax)
        ax.grid(visible=False, axis="x")
        for shaded in list(places.values())[1::2]:
            ends = shaded[0] - 0.5, shaded[-1] + 0.5
            ax.axvspan(*ends, color=theme.text_color(), alpha=0.06, linewidth=0, zorder=0)
        ax.tick_params(axis="x", length=0)
    named = list(places)[:: math.ceil(len(places) / MOST_CHAPTER_TICKS)]
    middles = [(places[chapter][0] + places[chapter][-1]) / 2 for chapter in named]
    axes[-1].set_xticks(middles, list(map(str, named)))
    margin = max(0.5, len(levels) / 80)  # or a ring at either end would be cut
    axes[-1].set(xlabel="Chapter", xlim=(-margin, len(levels) - 1 + margin))
    axes[-1].figure.align_ylabels(list(axes))
