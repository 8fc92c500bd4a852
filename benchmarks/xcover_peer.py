"""Time xcover on options read from standard input. `peers.py` gives it its own environment."""

import json
import sys
import time

from xcover import covers

if __name__ == "__main__":
    options = json.load(sys.stdin)
    next(covers(options))  # compiles it
    started = time.perf_counter()
    found = list(covers(options))
    print(json.dumps({"seconds": time.perf_counter() - started, "solutions": len(found)}))
