"""Time puzzlegen on boards read from standard input. `peers.py` gives it its own environment."""

import contextlib
import io
import json
import signal
import sys
import time

from puzzlegen.core.block import Block
from puzzlegen.frontend import SinglePuzzle

NAMES = {"R": "red", "B": "blue", "G": "green", "Y": "yellow"}


class Capped(BaseException):
    pass


def stop(*_):
    raise Capped


def run(text, max_moves, cap):
    rows = text.split("/")
    blocks = {
        (r, c): Block(NAMES[letter])
        for r, row in enumerate(rows)
        for c, letter in enumerate(row)
        if letter != "."
    }
    colors = sorted({block.color for block in blocks.values()})
    started = time.perf_counter()
    puzzle = SinglePuzzle(len(blocks), colors, max_moves, (len(rows), len(rows[0])))
    puzzle.generate()
    generating = time.perf_counter() - started
    puzzle.grid.set_blocks = blocks
    signal.setitimer(signal.ITIMER_REAL, cap, 0.1)  # again, should a destructor swallow it
    started = time.perf_counter()
    try:
        found = puzzle.solve()
        fewest = len(found["moves_types_history"]) - 1 if found else None
    except Capped:
        fewest = "capped"
    signal.setitimer(signal.ITIMER_REAL, 0)
    seconds = min(cap, time.perf_counter() - started)
    return {"seconds": seconds, "generating": generating, "fewest": fewest}


if __name__ == "__main__":
    signal.signal(signal.SIGALRM, stop)
    order = json.load(sys.stdin)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        answers = [run(text, order["max_moves"], order["cap"]) for text in order["boards"]]
    print(json.dumps(answers))
