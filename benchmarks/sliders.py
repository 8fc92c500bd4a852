"""How much of match-3's slider space gives a puzzle: uv run python -m benchmarks.sliders [COUNT]

Each slider is set evenly at random, in "Exactly" mode and under the standard rules, and then they
give way to Blocks as they do in the explorer. The default of 200 settings also draws the heatmap.
"""

import random
import sys
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import pandas as pd
import seaborn as sns
from matplotlib import pyplot

from benchmarks.report import at_least, at_most, heading, note
from puzzlewidgets import match3
from puzzlewidgets.core import NotFound, Slider

SECONDS = 3
BANDS = {
    "Blocks": ("blocks", [5, 20, 30, 40, 50, 60]),
    "Colors": ("colors", [1, 2, 3, 5, 8, 12]),
    "Grid filled, %": ("filled", [0, 20, 40, 60, 80, 100]),
}


def settings(seed):
    rng, chosen = random.Random(seed), {}
    for control in match3.GAME.controls:
        chosen[control.name] = control.value
        if isinstance(control, Slider) and not control.rule:
            steps = round((control.high - control.low) / control.step)
            chosen[control.name] = control.low + rng.randint(0, steps) * control.step
    return match3.GAME.reconcile(chosen, "blocks")


def measure(seed):
    chosen, started, shown = settings(seed), time.perf_counter(), []
    nearest = []

    def on_candidate(_boards, nearer):
        if nearer:
            nearest.append(nearer)
            shown.append(time.perf_counter() - started)

    board = None
    with suppress(NotFound):
        board = match3.GAME.deal(chosen, seed=seed, time_limit=SECONDS, on_candidate=on_candidate)
    seconds = time.perf_counter() - started
    assert nearest[-1].positions[-1].solved
    assert board is None or (nearest[-1].start, nearest[-1].fewest) == (
        board,
        chosen["max_moves"],
    )
    filled = 100 * chosen["blocks"] / (chosen["rows"] * chosen["columns"])
    made = board is not None and seconds <= SECONDS
    return chosen | {"made": made, "seconds": seconds, "nearest": shown[0], "filled": filled}


def banded(values, edges):
    names = [f"{a + 1}–{b}" if b > a + 1 else str(b) for a, b in pairwise(edges)]
    return pd.cut(values, edges, labels=names)


def draw(table, path):
    figure, axes = pyplot.subplots(1, 3, figsize=(11, 3.4), layout="constrained", sharey=True)
    moves = banded(table["max_moves"], range(0, 11, 2))
    for ax, (label, (name, edges)) in zip(axes, BANDS.items(), strict=True):
        groups = table["made"].groupby([moves, banded(table[name], edges)], observed=False)
        made, tried = groups.sum().unstack(), groups.size().unstack()
        sns.heatmap(
            100 * made / tried, annot=made.astype(str) + "/" + tried.astype(str), fmt="", ax=ax,
            vmin=0, vmax=100, cmap="cividis", linewidths=1, cbar=ax is axes[-1],
            cbar_kws={"label": f"Made and proved in {SECONDS} s, %"},
        )  # fmt: skip
        ax.set(xlabel=label, ylabel="Moves" if ax is axes[0] else "")
        ax.tick_params(rotation=0)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    heading("Match-3's sliders")
    match3.GAME.warm_up()
    table = pd.DataFrame(map(measure, range(int(sys.argv[1]) if sys.argv[1:] else 200)))
    small = table.query("blocks <= 20 and max_moves <= 8")
    at_least(f"{len(table)} settings: made and proved in 3 s", 100 * table["made"].mean(), 85, "%")
    at_least(
        f"the {len(small)} with up to 20 blocks and 8 moves", 100 * small["made"].mean(), 100, "%"
    )
    note("those made: median", f"{table.query('made')['seconds'].median() * 1e3:.0f} ms")
    at_most("some proved puzzle to show: worst", table["nearest"].max(), 2, "s")
    print(
        "\nNot made:",
        table.query("not made")[["rows", "columns", "blocks", "colors", "max_moves"]],
        sep="\n",
    )
    if not sys.argv[1:]:
        draw(table, Path(__file__).parent.parent / "docs/images/sliders.png")
