"""A campaign beside a set of the same lengths: uv run python -m benchmarks.campaign"""

import os
import statistics

import numpy as np

import puzzlewidgets as pw
from benchmarks.report import at_most, heading, note, peak_megabytes, timed
from puzzlewidgets import blockgrid, kanoodle, match3

SEEDS = range(5)


def compare(game, seed):
    """Six chapters of twenty: their seconds, their ratio to the set's, and their widest step."""
    seconds, campaign = timed(pw.build_campaign, game, levels=20, seed=seed, progress=False)
    order = campaign["fewest"].value_counts().to_dict()
    baseline, puzzles = timed(pw.build_set, game, order, seed=seed, progress=False)
    assert len(campaign) == len(puzzles) == 120
    steps = -np.diff(np.log(campaign["random_win_chance"]))
    return seconds, seconds / baseline, steps.max() / steps.mean()


if __name__ == "__main__":
    heading("Campaigns of 120 levels, median of five seeds")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for game in match3, kanoodle, blockgrid:
        title = game.GAME.title
        pw.build_campaign(game, chapters=1, levels=6, progress=False)  # load the kernels
        seconds, ratios, steps = zip(*(compare(game, seed) for seed in SEEDS), strict=True)
        note(f"{title}: build", f"{statistics.median(seconds):.1f} s")
        at_most(f"{title}: against build_set", statistics.median(ratios), 20, "×")
        note(f"{title}: the same, worst seed", f"{max(ratios):.1f} ×")
        note(f"{title}: widest step, against the mean step", f"{statistics.median(steps):.1f} ×")
    at_most("peak memory of the whole run", peak_megabytes(), 500, "MB")
