"""Rebuild files in data/. Each has a fixed seed, so it comes out the same.

uv run python scripts/rebuild_data.py [NAME ...]
"""

import sys
from pathlib import Path

import puzzlewidgets as pw
from puzzlewidgets import match3

DATA = Path(__file__).parent.parent / "data"


def match3_sweep():
    grid = {"blocks": range(6, 19), "colors": range(2, 6)}
    return pw.sweep(match3, vary=grid, size=(8, 8), max_moves=6, samples=300, seed=0)


def match3_forms():
    return pw.split_forms(pw.build_set(match3, {2: 15, 3: 24, 4: 21}, seed=0), forms=3)


BUILDERS = {build.__name__: build for build in (match3_sweep, match3_forms)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BUILDERS):
        sys.exit(f"No data set is called {unknown.pop()}. There are: {', '.join(BUILDERS)}.")
    for name in sys.argv[1:] or BUILDERS:
        pw.save(BUILDERS[name](), DATA / f"{name}.csv")
