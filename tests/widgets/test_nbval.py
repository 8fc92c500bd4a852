import subprocess
import sys

import nbformat
import pytest

GAME = """import time
import puzzlewidgets as pw
from puzzlewidgets import match3
type(match3.GAME).solve = lambda self, position, **_: time.sleep(0.2) or pw.readable_solve(position)
"""
SHOW = "pw.Player(match3.parse('R.R.R'))"


@pytest.mark.slow
def test_a_broken_solver_fails_a_notebook(tmp_path):
    sources = (
        GAME + SHOW,
        "type(match3.GAME).solve = lambda *_, **__: time.sleep(0.2) or 1 / 0\n" + SHOW,
    )
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "broken.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "broken.ipynb"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "1 failed, 1 passed" in report.stdout
    assert "ZeroDivisionError" in report.stdout
