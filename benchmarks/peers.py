"""Run other solvers in environments of their own, so that their pins stay out of the lock file."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
FIRST_RELEASE = "8f643ef"
RELEASE = "218f3b1"


def ask(requirement, script, order):
    """Send `order` to a script as JSON, and return what it prints."""
    command = ["uv", "run", "-q", "--isolated", "--no-project", "--with", requirement]
    return _run([*command, "python"], script, order)


def on_commit(commit, script, order):
    """The same, with an earlier commit as `puzzlewidgets`."""
    folder = ROOT / ".release_cache" / commit
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return _run([sys.executable], script, order, PYTHONPATH=str(folder))


def on_checkout(script, order):
    """The same, with this checkout, so that both sides of a ratio run alike."""
    return _run([sys.executable], script, order, PYTHONPATH=str(ROOT))


def _run(python, script, order, **env):
    done = subprocess.run(
        [*python, "-P", Path(__file__).with_name(script)],
        input=json.dumps(order),
        stdout=subprocess.PIPE,
        env=os.environ | {"MPLBACKEND": "agg", "TQDM_DISABLE": "1"} | env,
        text=True,
        check=True,
    )
    return json.loads(done.stdout)


def xcover(options):
    return ask("xcover", "xcover_peer.py", options)


def puzzlegen(boards, max_moves, cap=15):
    order = {"boards": [str(board) for board in boards], "max_moves": max_moves, "cap": cap}
    return ask("puzzlegen==0.1.11", "puzzlegen_peer.py", order)
