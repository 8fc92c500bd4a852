"""Sweeps beside the first release and puzzlegen, and at scale: uv run python -m benchmarks.sweep"""

import tracemalloc
from threading import Event

import puzzlewidgets as pw
from benchmarks import peers
from benchmarks.report import at_least, at_most, heading, note, timed
from puzzlewidgets import match3


def sweep(samples, workers=1):
    recipe = {"blocks": 10, "colors": 3, "max_moves": 5, "size": (12, 12)}
    return pw.sweep(match3, samples=samples, workers=workers, progress=False, **recipe)


def peak_bytes(samples):
    tracemalloc.start()
    sweep(samples)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def against_the_first_release():
    order = {"samples": 200}
    then = peers.on_commit(peers.FIRST_RELEASE, "sweep_peer.py", order)
    now = peers.on_checkout("sweep_peer.py", order)
    assert now["answers"] == then["answers"]
    times = f"{then['seconds']:.1f} s, now {now['seconds']:.1f} s"
    at_least(
        f"12,000 rows over 5 move limits, one core ({times})", then["seconds"] / now["seconds"], 3
    )


def first_map():
    """How soon after a move of its Moves slider the live map has a rate in every cell."""
    view, drawn = pw.SweepView(match3, x="blocks", y="colors"), Event()

    def look(change):
        if all(cell["text"] != "…" for column in change["new"] for cell in column):
            drawn.set()

    def slide(moves):
        with view.worker.lock:  # so that the map before it cannot count
            drawn.clear()
            view.controls.inputs["max_moves"].value = moves
        drawn.wait()

    view.map.observe(look, "cells")
    for moves in (2, 5, 6, 8):
        seconds, _ = timed(slide, moves)
        at_most(f"SweepView: a rate in every cell, at {moves} moves", seconds, 0.5, "s")
    view.close()


if __name__ == "__main__":
    heading("Notebook 03")
    against_the_first_release()
    first_map()
    print()
    heading("Sweeps of 10 blocks, 3 colors, 5 moves on 12×12")
    sweep(1)
    seconds, table = timed(sweep, 10_000)
    theirs = peers.puzzlegen(table["puzzle"].head(20), 5)
    their_rate = len(theirs) / sum(answer["seconds"] + answer["generating"] for answer in theirs)
    note("boards a second, one core", f"{10_000 / seconds:,.0f}")
    note("puzzlegen, on the first 20, capped at 15 s each", f"{their_rate:.2f}")
    at_least("against puzzlegen", 10_000 / seconds / their_rate, 2000)
    alone, _ = timed(sweep, 100_000)
    at_most("ten times the samples", alone / seconds, 11, "×")
    # One pair of runs is at the mercy of whatever else the machine does just then.
    pairs = [(timed(sweep, 40_000)[0], timed(sweep, 40_000, 2)[0]) for _ in range(3)]
    ratios = sorted(one / two for one, two in pairs)
    at_least(f"two workers against one ({pairs[0][0]:.0f} s), median of 3", ratios[1], 1.7)
    note("two workers against one, range", f"{ratios[0]:.2f} to {ratios[-1]:.2f}")
    note(
        "peak memory for each added row",
        f"{(peak_bytes(10_000) - peak_bytes(1000)) / 9000:,.0f} bytes",
    )
