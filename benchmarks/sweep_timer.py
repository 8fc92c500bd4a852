"""Time a sweep of small boards and the live map, with whichever puzzlewidgets is on the path."""

import json
import sys
import time
from threading import Event

import puzzlewidgets as pw


def small_boards(samples, size):
    options = {"blocks": 10, "colors": 3, "max_moves": 5, "size": size}
    options |= {"workers": 1, "progress": False}
    pw.sweep(pw.match3, samples=100, seed=1, **options)  # imports and compiling are not timed
    started = time.process_time()
    table = pw.sweep(pw.match3, samples=samples, **options)
    seconds = time.process_time() - started
    answers = table[["id", "puzzle", "status", "solution"]].fillna("").to_numpy().tolist()
    return seconds, answers


def first_rates(moves):
    """How soon after a move of its Moves slider the live map has a rate in every cell."""
    view = pw.SweepView(pw.match3, x="blocks", y="colors")
    assert len(view.table)  # it has finished, so no earlier map can count
    drawn = Event()

    def look(change):
        if all(cell["text"] != "…" for column in change["new"] for cell in column):
            drawn.set()

    view.map.observe(look, "cells")
    started = time.perf_counter()
    view.controls.inputs["max_moves"].value = moves
    drawn.wait()
    seconds = time.perf_counter() - started
    view.close()
    return seconds


if __name__ == "__main__":
    order = json.load(sys.stdin)
    seconds = {}
    answers = []
    for side in order["sides"]:
        seconds[side], its_answers = small_boards(order["samples"], (side, side))
        answers += its_answers
    seconds["map"] = first_rates(order["moves"])
    json.dump(seconds | {"answers": answers}, sys.stdout)
