"""Rebuild files in data/. Each has a fixed seed, so it comes out the same.

uv run python scripts/rebuild_data.py [FILE ...]
"""

import sys
from pathlib import Path

import puzzlewidgets as pw
from puzzlewidgets import kanoodle, match3

DATA = Path(__file__).parent.parent / "data"


def match3_sweep():
    grid = {"blocks": range(6, 19), "colors": range(2, 6)}
    return pw.sweep(match3, vary=grid, size=(8, 8), max_moves=6, samples=300, seed=0)


def match3_forms():
    order = {2: 15, 3: 24, 4: 21}
    puzzles = pw.build_set(
        match3, order, stack_probability=0.5, where=lambda row: row["height"] <= 5, seed=0
    )
    measures = ["random_win_chance", "shortest_solutions", "setup_moves"]
    return pw.split_forms(puzzles, forms=3, on=measures)


def kanoodle_one_piece():
    empty = kanoodle.shake(pieces=0)
    moves = empty.moves()
    table = pw.tabulate([empty.play(move) for move in moves])
    unused = ["solution", "legal_first_moves", "winning_first_moves", "random_win_chance"]
    return table.drop(columns=unused).assign(piece=[move.piece for move in moves])


BUILDERS = {
    "match3_sweep.csv": match3_sweep,
    "match3_forms.csv": match3_forms,
    "kanoodle_one_piece.csv": kanoodle_one_piece,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BUILDERS):
        sys.exit(f"No data set is called {unknown.pop()}. There are: {', '.join(BUILDERS)}.")
    for name in sys.argv[1:] or BUILDERS:
        pw.save(BUILDERS[name](), DATA / name)
