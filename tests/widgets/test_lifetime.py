import threading

import pytest
from ipywidgets.widgets.widget import _instances

import puzzlewidgets as pw
from puzzlewidgets import match3

BOARD = match3.parse("R.R.R")
MAKERS = {
    "Explorer": lambda: pw.Explorer(match3, play=True, blocks=6, colors=2, max_moves=2),
    "Player": lambda: pw.Player(BOARD, edit=True),
    "SearchView": lambda: pw.SearchView(BOARD),
    "Stepper": lambda: pw.Stepper(match3.solve(BOARD)),
}


@pytest.mark.parametrize("name", MAKERS)
def test_closing_leaves_no_models_or_threads(name):
    match3.GAME.warm_up()
    models, threads = set(_instances), set(threading.enumerate())
    for _ in range(200):
        MAKERS[name]().close()
    assert set(_instances) <= models
    assert set(threading.enumerate()) <= threads
