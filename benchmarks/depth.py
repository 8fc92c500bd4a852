"""Chart match-3's time and memory against depth: uv run python -m benchmarks.depth"""

from pathlib import Path

import pandas as pd
import seaborn as sns
from matplotlib import pyplot

from benchmarks.match3 import boards
from benchmarks.report import heading
from puzzlewidgets import match3
from puzzlewidgets.core import Budget
from puzzlewidgets.match3.solver.compiled_search import CompiledSearch

RECIPES = [(14, 4), (20, 4), (24, 5)]


def measure(board, depth):
    search = CompiledSearch(board, budget := Budget(memory_limit=None, time_limit=None))
    search.shortest(depth)
    return {"ms": budget.seconds * 1e3, "MB": search.nbytes / 1e6, "expanded": budget.expanded}


if __name__ == "__main__":
    heading("Match-3 by depth")
    match3.GAME.warm_up()
    table = pd.DataFrame(
        {"Board": f"{blocks} blocks, {colors} colors", "Moves allowed": depth} | measure(b, depth)
        for blocks, colors in RECIPES
        for depth in range(2, 9)
        for b in boards(blocks, colors, (8, 8))
    )
    figure, axes = pyplot.subplots(1, 2, figsize=(9, 3.4), layout="constrained")
    for ax, y, label in zip(axes, ("ms", "MB"), ("Time (ms)", "Tables (MB)"), strict=True):
        sns.lineplot(
            table, x="Moves allowed", y=y, hue="Board", style="Board", markers=True, ax=ax,
            estimator="median", errorbar=("pi", 100), palette="colorblind", legend=y == "MB",
        )  # fmt: skip
        ax.set(yscale="log", ylabel=label)
    sns.despine()
    figure.savefig(Path(__file__).parent.parent / "docs/images/depth.png", dpi=110)
    print(table.groupby(["Board", "Moves allowed"]).median().round(2))
