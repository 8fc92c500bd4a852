"""Run the other programs that building a site takes."""

import shutil
import subprocess
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

LAST_LINES = 12  # of a failed program's output; they name the cause


def check_installed() -> None:
    if not all(map(find_spec, ["jupyterlite_core", "pip", "ziglang"])):
        raise ValueError(
            "a site needs the site extra. In a clone, run: "
            "uv run --extra site puzzlewidgets site DIR"
        )
    missing = [name for name in ("node", "npm") if not shutil.which(name)]
    if missing:
        raise ValueError(
            f"building a site needs {' and '.join(missing)}, so install Node.js 20 or later."
        )


def run(purpose: str, command: Sequence[str | Path], **options: Any) -> str:
    """Return what a command prints. If it fails, say that we could not do `purpose`, and why."""
    program, *arguments = map(str, command)
    ended = subprocess.run(
        [shutil.which(program) or program, *arguments],  # on Windows, npm is npm.cmd
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        **options,
    )
    if ended.returncode:
        lines = (ended.stdout + ended.stderr).strip().splitlines()
        raise OSError("\n    ".join([f"could not {purpose}.", *lines[-LAST_LINES:]]))
    return ended.stdout


def run_python(runtime: Path, code: str) -> str:
    """What the code prints when the Pyodide in the folder `runtime` runs it, under Node.js."""
    script = Path(__file__).with_name("run_python.mjs")
    return run("run the site's Python", ["node", script, runtime], input=code)
