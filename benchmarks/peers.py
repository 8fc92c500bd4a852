"""Run other solvers in environments of their own, so that their pins stay out of the lock file."""

import json
import os
import subprocess
from pathlib import Path


def ask(requirement, script, order):
    """Send `order` to a script as JSON, and return what it prints."""
    command = ["uv", "run", "-q", "--isolated", "--no-project", "--with", requirement]
    done = subprocess.run(
        [*command, "python", "-P", Path(__file__).with_name(script)],
        input=json.dumps(order),
        stdout=subprocess.PIPE,
        env=os.environ | {"MPLBACKEND": "agg"},
        text=True,
        check=True,
    )
    return json.loads(done.stdout)


def xcover(options):
    return ask("xcover", "xcover_peer.py", options)


def puzzlegen(boards, max_moves, cap=15):
    order = {"boards": [str(board) for board in boards], "max_moves": max_moves, "cap": cap}
    return ask("puzzlegen==0.1.11", "puzzlegen_peer.py", order)
