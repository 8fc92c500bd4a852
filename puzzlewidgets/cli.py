"""The `puzzlewidgets` command."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from puzzlewidgets import __version__
from puzzlewidgets.core import bundle

FIRST_NOTEBOOK = "notebooks/01_explore.ipynb"
DEFAULT_DIR = "puzzlewidgets-notebooks"


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    # DIR comes first, so the value in "--port 9000" is never taken for it.
    passed_on = next((i for i, word in enumerate(arguments) if word.startswith("-")), None)
    if arguments[:1] != ["lab"] or {"-h", "--help"} & set(arguments):
        passed_on = None
    options = _parser().parse_args(arguments[:passed_on])
    extra = arguments[passed_on:] if passed_on else []
    try:
        return _lab(options.dir, extra)
    except (OSError, ValueError) as error:
        print(f"puzzlewidgets: {error}", file=sys.stderr)
        return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="puzzlewidgets", description="Puzzles proved solvable.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open the notebooks in JupyterLab",
        usage="puzzlewidgets lab [DIR] [JupyterLab options]",
    )
    lab.add_argument(
        "dir",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="where to keep your copy of the notebooks and data; files already there are kept "
        f"(default: the checkout, or else ./{DEFAULT_DIR})",
    )
    return parser


def _lab(folder: Path | None, extra: list[str]) -> int:
    folder = (folder or (bundle.ROOT if bundle.IN_CHECKOUT else Path(DEFAULT_DIR))).resolve()
    try:
        copied = _copy_missing(folder)
    except OSError as error:
        raise OSError(
            f"cannot copy the notebooks to {folder} ({error.strerror}). "
            "Name a folder that you can write to: puzzlewidgets lab DIR"
        ) from None
    if copied:
        print(f"Copied {copied} files to {folder}", flush=True)
    root, first = (
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}",
    )
    return _become("jupyterlab", root, first, *extra)


def _copy_missing(folder: Path) -> int:
    copied = 0
    for source in (*bundle.ROOT.glob("notebooks/*.ipynb"), *bundle.ROOT.glob("data/*.*")):
        target = folder / source.relative_to(bundle.ROOT)
        if not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)  # without its mode: the install may be read-only
            copied += 1
    return copied


def _become(module: str, *arguments: str) -> int:
    """Hand the process over to a server, so that Ctrl+C and other signals reach it directly."""
    command = [sys.executable, "-m", module, *arguments]
    if os.name == "posix":
        os.execv(sys.executable, command)
    return subprocess.call(command)
