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


def kanoodle_grading():
    """What the grades add to the work on a sweep's row, at the setting where they add the most."""
    cases = [kanoodle.shake(pieces=2, seed=seed) for seed in range(500)]
    counting, _ = timed(lambda: [kanoodle.count(case) for case in cases])
    grading, _ = timed(lambda: [kanoodle.grade(case) for case in cases])
    note("Kanoodle: count a start with two pieces", f"{counting / len(cases) * 1e3:.2f} ms")
    note("Kanoodle: grade it", f"{grading / len(cases) * 1e3:.2f} ms")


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
    kanoodle_grading()
    at_most("peak memory of the whole run", peak_megabytes(), 500, "MB")
