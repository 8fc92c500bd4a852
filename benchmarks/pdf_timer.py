"""Time a PDF of match-3 puzzles with answers, with whichever puzzlewidgets is on the path."""

import json
import sys
import tempfile
import time
from pathlib import Path

import puzzlewidgets as pw
from puzzlewidgets import match3

count = json.load(sys.stdin)
table = pw.tabulate([match3.generate(seed=seed, min_moves=3) for seed in range(count)])
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "puzzles.pdf")
    pw.save(table.head(1), path)  # so that imports and fonts are not timed
    started = time.process_time()
    pw.save(table, path)
    json.dump({"seconds": time.process_time() - started, "bytes": path.stat().st_size}, sys.stdout)
