import json
import subprocess
import sys
from pathlib import Path

import pytest

import puzzlewidgets as pw

NOTEBOOKS = sorted(Path(__file__).parent.parent.glob("notebooks/*.ipynb"))


def test_importing_a_game_loads_nothing_heavy():
    heavy = "numba", "pandas", "seaborn", "matplotlib", "ipywidgets"
    games = ", ".join(pw._GAME_NAMES)
    code = f"import sys; from puzzlewidgets import {games}; print(set(sys.modules) & {set(heavy)})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("name", pw.__all__)
def test_each_public_name_is_documented(name):
    assert getattr(pw, name).__doc__


@pytest.mark.slow  # JupyterLab saves a notebook that a user runs, which must not fail their tests
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_notebooks_are_saved_with_pictures_and_without_live_widgets(path):
    text = path.read_text(encoding="utf-8")
    assert "image/png" in text or path.name == "app.ipynb"  # which only Voila shows
    assert "vnd.jupyter.widget" not in text, "run scripts/refresh_notebooks.py"
    assert "widgets" not in json.loads(text)["metadata"]


def test_the_modules_in_the_manual_are_there_on_a_fresh_import():
    code = "import puzzlewidgets as pw; print(pw.core.Game.__name__, pw.lesson.check_bfs.__name__)"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"Game", b"check_bfs"]
