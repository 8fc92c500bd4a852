"""Time match3.solve on the boards that it is sent, with whichever puzzlewidgets is on the path."""

import json
import sys
import time

from puzzlewidgets import match3

match3.GAME.warm_up()
match3.solve(match3.parse("RR.R"))  # numba imports more of numpy at its first call
answers = []
for texts, max_moves in json.load(sys.stdin):
    boards = [match3.parse(text) for text in texts]
    started = time.process_time()
    results = [match3.solve(board, max_moves=max_moves) for board in boards]
    seconds = time.process_time() - started
    expanded = sum(result.stats.expanded for result in results)
    answers.append(
        {"seconds": seconds, "expanded": expanded, "lines": [r.solution for r in results]}
    )
json.dump(answers, sys.stdout)
