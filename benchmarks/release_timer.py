"""Time a group of everyday jobs, with whichever puzzlewidgets is on the path."""

import json
import sys
import tempfile
import time
import timeit
from pathlib import Path

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3

REPEATS = 4  # the quickest counts, so compiling and imports do not
SWEEP = {
    "vary": {"blocks": range(9, 15), "colors": [2, 3], "max_moves": range(2, 7)},
    "workers": 1,
    "progress": False,
}


def match3_jobs(_folder):
    def boards(count, **shape):
        return [match3.random_board(seed=seed, **shape) for seed in range(count)]

    def generate(count, **shape):
        return [match3.generate(seed=seed, **shape) for seed in range(count)]

    small = boards(1000, blocks=10, colors=3)
    large = boards(10, blocks=20, colors=4)
    puzzles = generate(100, min_moves=3)
    return {
        "solve 10 blocks": lambda: [match3.solve(board, max_moves=5) for board in small],
        "solve 20 blocks": lambda: [match3.solve(board, max_moves=7) for board in large],
        "grade": lambda: list(map(match3.grade, puzzles)),
        "generate 10 blocks": lambda: generate(100, min_moves=4),
        "generate 20 blocks": lambda: generate(20, blocks=20, colors=4, min_moves=4),
        "census": lambda: match3.census(blocks=9, colors=3, size=(5, 5), progress=False),
        "readable search": lambda: [pw.readable_solve(board, max_moves=3) for board in small[:20]],
    }


def kanoodle_jobs(_folder):
    starts = [kanoodle.shake(seed=seed) for seed in range(200)]
    empty = kanoodle.shake(pieces=0)
    return {
        "shake": lambda: [kanoodle.shake(seed=seed) for seed in range(500)],
        "solve": lambda: list(map(kanoodle.solve, starts)),
        "count": lambda: list(map(kanoodle.count, starts)),
        "count the empty case": lambda: kanoodle.count(empty),
        "generate": lambda: [kanoodle.generate(seed=seed) for seed in range(30)],
    }


def blockgrid_jobs(_folder):
    def builds(pieces, count):
        return [blockgrid.GAME.sample(pieces=pieces, seed=seed) for seed in range(count)]

    short = builds(3, 400)
    long = builds(8, 40)
    return {
        "build": lambda: builds(3, 100),
        "grade 3 pieces": lambda: list(map(blockgrid.grade, short)),
        "solve 3 pieces": lambda: list(map(blockgrid.solve, short)),
        "solve 8 pieces": lambda: list(map(blockgrid.solve, long)),
    }


def study_jobs(_folder):
    import matplotlib.pyplot as plt

    def chart(plot, **options):
        plot(table, **options)
        plt.gcf().canvas.draw()
        plt.close("all")

    table = pw.sweep(match3, samples=20, **SWEEP)
    return {
        "sweep": lambda: pw.sweep(match3, samples=20, **SWEEP),
        "build a set": lambda: pw.build_set(match3, {3: 30, 4: 30}, seed=0, progress=False),
        "verify": lambda: pw.verify(table, progress=False),
        "heatmap": lambda: chart(pw.plot_heatmap, x="blocks", y="max_moves", col="colors"),
        "rates chart": lambda: chart(pw.plot_rates, x="blocks", hue="max_moves", col="colors"),
        "lengths chart": lambda: chart(pw.plot_lengths, hue="colors"),
    }


def file_jobs(folder):
    from puzzlewidgets.play.simulate import simulate

    table = pw.sweep(match3, samples=20, **SWEEP)
    puzzles = pw.build_set(match3, {3: 10, 4: 10}, seed=0, progress=False)
    logs = [simulate(puzzles, participant=f"p{n}", log=folder / f"{n}.jsonl") for n in range(10)]
    jobs = {}
    for suffix in "csv", "json", "xlsx":
        path = folder / f"table.{suffix}"
        jobs[f"save {suffix}"] = lambda path=path: pw.save(table, path, progress=False)
        jobs[f"load {suffix}"] = lambda path=path: pw.load(path, progress=False)
    jobs["save a page"] = lambda: pw.save(puzzles, folder / "task.html")
    jobs["score"] = lambda: pw.score(logs, progress=False)
    return jobs


GROUPS = {
    "match3": match3_jobs,
    "kanoodle": kanoodle_jobs,
    "blockgrid": blockgrid_jobs,
    "studies": study_jobs,
    "files": file_jobs,
}

if __name__ == "__main__":
    for game in match3, kanoodle, blockgrid:
        game.GAME.warm_up()
    seconds = {}
    with tempfile.TemporaryDirectory() as scratch:
        jobs = GROUPS[json.load(sys.stdin)](Path(scratch))
        for name, job in jobs.items():
            times = timeit.repeat(job, timer=time.process_time, number=1, repeat=REPEATS)
            seconds[name] = min(times)
    print(json.dumps(seconds))
