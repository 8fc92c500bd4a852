"""What seeds give. Add to these, and change none: each release's pins.json names them.

Counts of work (`expanded`) are left out, since they may fall.
"""

import json
import tempfile
import warnings
from functools import partial

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, core, kanoodle, match3
from puzzlewidgets.play.simulate import simulate

HALF_FINISHED = {"vary": {"blocks": [6, 9], "max_moves": [2, 4]}, "colors": 2, "samples": 12}
QUIET = {"progress": False, "workers": 1}


def seeds(make, count, **options):
    def one(seed):
        try:
            return str(make(seed=seed, **options))
        except core.NotFound:
            return None

    return [one(seed) for seed in range(count)]


def cells(table):
    table = table.drop(columns="expanded", errors="ignore")
    return json.loads(table.to_json(orient="split", index=False, double_precision=9))


def sweep(game, **options):
    with warnings.catch_warnings(action="ignore"):
        return cells(pw.sweep(game, **options, **QUIET))


def puzzle_set(game, order, **options):
    return pw.build_set(game, order, progress=False, **options)


def deals(module, **changes):
    """What the explorer shows for the controls that the release had."""
    settings = CONTROLS[module] | changes
    return [str(module.GAME.deal(settings, seed=seed)) for seed in range(1, 5)]


def lines(module, make, **options):
    return [module.solve(make(seed=seed, **options)).solution for seed in range(8)]


def census(**options):
    found = match3.census(**options, progress=False)
    hardest = list(map(str, found.hardest[:5]))
    return [found.boards, found.never, list(map(list, found.by_fewest.items())), hardest]


def threshold():
    table = pw.sweep(match3, vary={"max_moves": [1, 2, 3, 4]}, blocks=6, colors=2, **QUIET)
    return cells(pw.threshold(table, x="max_moves"))


def retest(game, order, **rules):
    return cells(pw.retest(puzzle_set(game, order), progress=False, **rules))


def live_map():
    axes = {"x": "blocks", "y": "colors", "blocks": [6, 7], "colors": [1, 2]}
    view = pw.SweepView(match3, **axes, samples=4, seed=2)
    try:
        return cells(view.table)
    finally:
        view.close()


def simulated_scores():
    form = puzzle_set(match3, {2: 2, 3: 2})
    with tempfile.TemporaryDirectory() as folder:
        for name in "p01", "p02":
            simulate(form, participant=name, log=folder, skill=0.6, shuffle=True, seed=4)
        return cells(pw.score(folder).drop(columns="log"))


CONTROLS = {
    match3: {"rows": 8, "columns": 8, "colors": 3, "blocks": 10, "max_moves": 4}
    | {"mode": "exactly", "stack_probability": 0.75, "blocks_gap": 1},
    kanoodle: {"mode": "shaken", "pieces": 2, "pieces_left": 5},
    blockgrid: {"mode": "generated", "chapter": 1, "number": 1, "pieces": 3}
    | {"board": "standard", "shapes": "all"},
}
OWN_KIT = {"A": "##/#.", "B": "###", "C": "##/##", "D": "##"}
SEEDED = [
    (match3.random_board, 10, {}),
    (match3.random_board, 6, {"blocks": 30, "colors": 2, "size": (6, 6)}),
    (match3.random_board, 6, {"blocks": 5, "colors": 1, "stack_probability": 0.3, "blocks_gap": 2}),
    (match3.generate, 12, {}),
    (match3.generate, 12, {"min_moves": 4, "max_moves": 4}),
    # Here the seeds turn on the count of positions at which `generate` stops drawing.
    (match3.generate, 30, {"blocks": 16, "colors": 4, "max_moves": 5}),
    (match3.generate, 10, {"blocks": 14, "colors": 4, "min_moves": 6, "max_moves": 6}),
    (match3.generate, 6, {"blocks": 15, "colors": 2, "min_moves": 3, "size": (6, 6)}),
    (match3.generate, 6, {"blocks": 20, "colors": 4, "min_moves": 5, "max_moves": 6}),
    (match3.generate, 4, {"blocks": 30, "colors": 6, "min_moves": 4, "max_moves": 4}),
    (match3.generate, 6, {"blocks": 6, "colors": 2, "size": (12, 6), "stack_probability": 1}),
    (kanoodle.shake, 8, {}),
    (kanoodle.shake, 4, {"pieces": 6}),
    (kanoodle.shake, 6, {"pieces": 3, "draw": "uniform"}),
    (kanoodle.generate, 6, {}),
    (kanoodle.generate, 4, {"pieces_left": 8}),
    (blockgrid.generate, 8, {}),
    (blockgrid.generate, 4, {"pieces": 7, "size": (10, 10)}),
    (blockgrid.generate, 4, {"pieces": 4, "size": (5, 7), "shapes": "straight"}),
    # Under other rules, these settings need no more than random draws.
    (match3.generate, 8, {"blocks": 7, "colors": 2, "vertical": True}),
    (match3.generate, 8, {"blocks": 8, "colors": 2, "run": 4}),
    (match3.generate, 4, {"blocks": 8, "colors": 2, "run": 4, "vertical": True}),
    (match3.generate, 4, {"blocks": 6, "colors": 2, "size": (4, 4), "draw": "uniform"}),
    (match3.random_board, 6, {"vertical": True}),
    (match3.random_board, 6, {"blocks": 15, "run": 5}),
    (match3.random_board, 6, {"draw": "uniform"}),
    (kanoodle.shake, 4, {"outline": "pyramid"}),
    (kanoodle.shake, 4, {"outline": "triangle", "pieces": 3}),
    (kanoodle.shake, 4, {"kit": "pentominoes"}),
    (kanoodle.shake, 4, {"kit": OWN_KIT, "pieces": 1}),
    (kanoodle.generate, 3, {"outline": "pyramid", "pieces_left": 4}),
    (kanoodle.generate, 3, {"kit": "pentominoes", "outline": (5, 12)}),
    (blockgrid.generate, 4, {"pieces": 4, "hand": 1}),
    (blockgrid.generate, 4, {"pieces": 5, "hand": 5}),
    (blockgrid.generate, 4, {"goal": "place"}),
    (blockgrid.generate, 4, {"shapes": ["##", "#./##"], "hand": 2, "size": (4, 4)}),
]
OUTPUTS = {
    f"{make.__module__.split('.')[1]}.{make.__name__} {options}": partial(seeds, make, n, **options)
    for make, n, options in SEEDED
} | {
    "match3 lines": lambda: lines(match3, match3.generate),
    "kanoodle lines": lambda: lines(kanoodle, kanoodle.shake),
    "blockgrid lines": lambda: lines(blockgrid, blockgrid.generate),
    "match3 deals": lambda: (
        deals(match3) + deals(match3, mode="at most") + deals(match3, mode="any")
    ),
    "kanoodle deals": lambda: deals(kanoodle) + deals(kanoodle, mode="challenge"),
    "blockgrid deals": lambda: deals(blockgrid) + deals(blockgrid, board="big"),
    "blockgrid campaign": lambda: [str(chapter[7]) for chapter in blockgrid.chapters()],
    "match3 sweep": lambda: sweep(match3, **HALF_FINISHED),
    "match3 graded sweep": lambda: sweep(
        match3, vary={"size": [(6, 6), (5, 9)]}, samples=5, seed=3, grade=True
    ),
    "kanoodle sweep": lambda: sweep(kanoodle, vary={"pieces": [2, 3]}, samples=4, grade=True),
    "blockgrid sweep": lambda: sweep(blockgrid, vary={"pieces": [2, 4]}, samples=3, grade=True),
    "match3 set": lambda: cells(puzzle_set(match3, {2: 3, (3, 4): 4}, seed=5)),
    "match3 set by chance": lambda: cells(
        puzzle_set(match3, {(0, 0.01): 3}, by="random_win_chance", single_solution=True)
    ),
    "kanoodle set": lambda: cells(puzzle_set(kanoodle, {3: 2, 5: 2})),
    "blockgrid set": lambda: cells(puzzle_set(blockgrid, {2: 2, 3: 2}, seed=2)),
    "forms": lambda: cells(pw.split_forms(puzzle_set(match3, {2: 6, 3: 6}), forms=3)),
    "vertical lines": lambda: lines(match3, match3.random_board, blocks=6, colors=2, vertical=True),
    "pyramid lines": lambda: lines(kanoodle, kanoodle.shake, outline="pyramid", pieces=1),
    "placing lines": lambda: lines(blockgrid, blockgrid.generate, goal="place"),
    "match3 sweep of rules": lambda: sweep(
        match3, vary={"vertical": [False, True], "run": [3, 4]}, blocks=8, colors=2, samples=3
    ),
    "kanoodle sweep of kits": lambda: sweep(
        kanoodle, vary={"kit": ["kanoodle", "pentominoes"]}, pieces=3, samples=3
    ),
    "pyramid sweep": lambda: sweep(kanoodle, outline="pyramid", samples=4, grade=True),
    "blockgrid sweep of rules": lambda: sweep(
        blockgrid, vary={"hand": [1, 3], "goal": ["clear", "place"]}, samples=2
    ),
    "pyramid set": lambda: cells(puzzle_set(kanoodle, {3: 2}, outline="pyramid")),
    "blockgrid set with a hand": lambda: cells(puzzle_set(blockgrid, {3: 2}, hand=2)),
    "census": lambda: census(blocks=6, colors=2, size=(3, 4)),
    "census under rules": lambda: census(blocks=8, colors=2, size=(3, 3), vertical=True, run=4),
    "threshold": threshold,
    "match3 retest": lambda: retest(match3, {2: 3, 3: 3}, vertical=True),
    "blockgrid retest": lambda: retest(blockgrid, {3: 4}, hand=1),
    "live map": live_map,
    "simulated scores": simulated_scores,
}
