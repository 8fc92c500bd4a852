"""A first puzzle with nothing compiled: uv run python -m benchmarks.first_puzzle"""

import json
import os
import statistics
import subprocess
import sys
import tempfile

from benchmarks.report import at_most, heading

ROUNDS = 5
OPENING = {"size": (6, 7), "blocks": 32, "colors": 5, "max_moves": 3, "seed": 6}
EXPLORERS = {
    "match-3": {"game": "match3"},
    "notebook 01": {"game": "match3", **OPENING},
    "Kanoodle": {"game": "kanoodle"},
    "BlockGrid": {"game": "blockgrid"},
}
FIRST_PUZZLE = """
import json, sys, time
started = time.perf_counter()
import puzzlewidgets as pw
explorer = pw.Explorer(**json.loads(sys.argv[1]))
assert explorer.result.status != "unknown"
print(time.perf_counter() - started)
if sys.argv[2] == "compile":
    explorer.game.warm_up()
"""


def seconds_to_a_puzzle(name, cache, then="leave"):
    """From the import to a solved explorer, in a new process with this folder as numba's cache."""
    command = [sys.executable, "-c", FIRST_PUZZLE, json.dumps(EXPLORERS[name]), then]
    return float(subprocess.check_output(command, env=os.environ | {"NUMBA_CACHE_DIR": cache}))


def compare(name):
    cold = []
    warm = []
    with tempfile.TemporaryDirectory() as full:
        seconds_to_a_puzzle(name, full, then="compile")
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory() as empty:
                cold.append(seconds_to_a_puzzle(name, empty))
            warm.append(seconds_to_a_puzzle(name, full))
    cold, warm = statistics.median(cold), statistics.median(warm)
    at_most(f"{name} (cold {cold:.2f} s, warm {warm:.2f} s)", cold / warm, 1.5, "×")


if __name__ == "__main__":
    heading(f"A cold first puzzle against a warm one, median of {ROUNDS}")
    for name in EXPLORERS:
        compare(name)
