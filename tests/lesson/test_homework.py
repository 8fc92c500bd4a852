"""The homework, handed out and marked by real nbgrader in an environment of its own."""

import csv
import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from puzzlewidgets import match3
from tests.lesson import bank
from tests.lesson.course import HOMEWORK, ROOT, SITES_KERNEL, edited

WRONG = {
    "neighbors": bank.WHILE.format("neighbors"),
    "next_layer": edited("next_layer", " - seen", ""),
    "count_lines": "def count_lines(board, n):\n    raise NotImplementedError()",
    "bfs": "def bfs(board):\n    return []",
    "bound": "def bound(board):\n    return board.lower_bound()",
    "astar": edited("astar", "heapq.heappop(heap)", "heap[0]"),
}
# Right answers that write to stderr.
NOISY = {
    "neighbors": "from tqdm import tqdm\n"
    + edited("neighbors", "board.moves()", "tqdm(board.moves())"),
    "next_layer": "import warnings\n"
    + edited("next_layer", "return", "warnings.warn('hm'); return"),
    "bfs": "import logging\nlogging.basicConfig()\n"
    + edited("bfs", "return path", "logging.error('won'); return path"),
    "astar": "from tqdm import tqdm\n" + edited("astar", "order = ", "bar = tqdm(); order = "),
}


@pytest.fixture
def nbgrader(tmp_path):
    """Runs nbgrader in a course folder. Its kernel is this Python, with this puzzlewidgets."""
    kernel = tmp_path / "jupyter/kernels/python3"
    kernel.mkdir(parents=True)
    launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": launch, "display_name": "Python 3", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec | {"env": {"PYTHONPATH": str(ROOT)}}))
    course = shutil.copytree(ROOT / "homework", tmp_path / "course")
    environment = os.environ | {"JUPYTER_PATH": str(tmp_path / "jupyter")}

    home = tmp_path / "nbgrader"
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    environment["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"  # nbgrader runs alembic

    def run(*command):
        return subprocess.run(command, cwd=course, env=environment, capture_output=True, text=True)

    if (
        not shutil.which("uv")
        or run("uv", "venv", "--python", sys.executable, home).returncode
        or run("uv", "pip", "install", "--python", home, "nbgrader").returncode
    ):
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("The homework's test needs uv, and nbgrader from the package index.")

    def succeed(*arguments):
        done = run(programs / "nbgrader", *arguments)
        assert done.returncode == 0, done.stderr

    return succeed


@pytest.mark.slow
def test_right_answers_get_full_marks_and_wrong_or_endless_ones_none(nbgrader, tmp_path):
    course = tmp_path / "course"
    match3.GAME.warm_up()
    nbgrader("generate_assignment", "search")
    released = course / "release/search/search.ipynb"
    assert "board.play(move) for" not in released.read_text(encoding="utf-8")
    assert 'seed=\\"marking' not in released.read_text(encoding="utf-8")

    def name(cell):
        return cell.metadata.get("nbgrader", {}).get("grade_id")

    model = {name(cell): cell.source for cell in nbformat.read(HOMEWORK, 4).cells}
    right = {n: model[n] for n in WRONG}
    for student, answers in {"right": right, "noisy": right | NOISY, "wrong": WRONG}.items():
        notebook = nbformat.read(released, 4)
        for cell in notebook.cells:
            cell.source = answers.get(name(cell), cell.source.replace('"your name"', repr(student)))
        if student == "noisy":
            notebook.metadata.kernelspec = SITES_KERNEL
        folder = course / "submitted" / student / "search"
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / "search.ipynb")
    nbgrader("autograde", "search", "--Execute.timeout=600")
    nbgrader("export")
    with (course / "grades.csv").open() as file:
        marks = {
            row["student_id"]: (row["score"], row["max_score"]) for row in csv.DictReader(file)
        }
    assert marks == {"right": ("20.0", "20.0"), "noisy": ("20.0", "20.0"), "wrong": ("0.0", "20.0")}
    marked = nbformat.read(course / "autograded/wrong/search/search.ipynb", 4)
    outputs = [output for cell in marked.cells for output in cell.get("outputs", ())]
    errors = [output.traceback for output in outputs if output.output_type == "error"]
    assert [len(lines) for lines in errors] == [1] * len(WRONG)  # advice, and none of our source
