import sys
import threading
from types import SimpleNamespace

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.widgets.front_ends import WIDGET_VIEW
from puzzlewidgets.widgets.status import StatusLine
from tests.widgets.hands import press

BOARD = match3.parse("R.R.R")


def used_player():
    player = pw.Player(BOARD)
    press(player, "solution")
    player.edit()
    return player


def table():
    return pw.tabulate([BOARD], max_moves=3)


MAKERS = {
    "ChartSlider": lambda: pw.ChartSlider(table(), lambda rows, ax: ax, over="fewest"),
    "Experiment": lambda: pw.Experiment([BOARD], participant="p01", log="p01.jsonl"),
    "Explorer": lambda: pw.Explorer(match3, play=True, blocks=6, colors=2, max_moves=2),
    "Player": used_player,
    "SearchView": lambda: pw.SearchView(BOARD),
    "SetBrowser": lambda: pw.SetBrowser(table()),
    "Stepper": lambda: pw.Stepper(match3.solve(BOARD)),
    "SweepView": lambda: pw.SweepView(match3, x="blocks", y="colors"),
}


def test_every_widget_is_tried():
    classes = {name: found for name in pw.__all__ if isinstance(found := getattr(pw, name), type)}
    assert {*MAKERS} == {name for name in classes if issubclass(classes[name], ipywidgets.Widget)}


@pytest.mark.parametrize("name", MAKERS)
def test_closing_leaves_no_models_or_threads(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    match3.GAME.warm_up()
    MAKERS[name]().close()  # libraries may start a thread of their own, once
    models, threads = set(_instances), set(threading.enumerate())
    for _ in range(3 if name == "ChartSlider" else 20):
        MAKERS[name]().close()
    assert set(_instances) <= models
    for thread in set(threading.enumerate()) - threads:
        thread.join(5)
        assert not thread.is_alive()


def test_a_state_that_the_page_asked_for_does_not_undo_a_threads_change(monkeypatch):
    status = StatusLine()
    worker = threading.Thread(target=setattr, args=(status, "text", "Solved"))
    sent = []

    def send(message, buffers=None):
        if threading.current_thread() is not worker:  # the state is read, but not yet sent
            worker.start()
            worker.join(0.2)
        sent.append(message["state"]["text"])

    monkeypatch.setattr(status, "_send", send)
    # ipywidgets sends no change through a comm that has no kernel, as an old ipykernel makes.
    monkeypatch.setattr(type(status.comm), "kernel", True, raising=False)
    status.send_state()
    worker.join()
    status.close()
    assert sent == ["", "Solved"]


@pytest.mark.parametrize("name", sorted(set(MAKERS) - {"ChartSlider"}))  # it has no anywidget
def test_colab_is_told_to_load_anywidget(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    widget = MAKERS[name]()
    data, metadata = widget._repr_mimebundle_()
    assert set(data) == {WIDGET_VIEW, "image/png", "text/plain"}
    assert metadata[WIDGET_VIEW] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
    assert metadata["image/png"]["width"] > 0
    widget.close()
