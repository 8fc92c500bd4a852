"""While the compiler works, one puzzle goes ahead as plain Python, and batch work waits."""

import threading
import time

import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.core import compiling, limits
from puzzlewidgets.kernels import delays, runner
from puzzlewidgets.match3.solver import kernel
from puzzlewidgets.play import deal
from puzzlewidgets.widgets import worker
from tests.cases import ENDLESS
from tests.studies.countdown import Countdown

BOARDS = [match3.random_board(seed=seed) for seed in range(30)]
BATCHES = {
    "sweep": lambda **options: pw.sweep(match3, samples=3, workers=1, **options),
    "build_set": lambda **options: pw.build_set(match3, {2: 2}, seed=0, **options),
    "tabulate": lambda **options: pw.tabulate(BOARDS, max_moves=3, **options),
    "census": lambda **options: match3.census(blocks=6, colors=2, size=(3, 3), **options),
}


@pytest.fixture
def plain_calls(monkeypatch):
    """The arguments that kernels get as plain Python."""
    calls, for_python = [], runner._for_python

    def note(argument):
        calls.append(argument)
        return for_python(argument)

    monkeypatch.setattr(runner, "_for_python", note)
    return calls


def while_waiting(monkeypatch, action):
    class Time:
        sleep = staticmethod(lambda _: action())

    monkeypatch.setattr(compiling, "time", Time)


@pytest.mark.parametrize("name", BATCHES)
def test_batch_work_waits_and_says_so(name, start_compiling, plain_calls, monkeypatch, capsys):
    while_waiting(monkeypatch, start_compiling().finish)
    BATCHES[name]()
    assert compiling.COMPILING in capsys.readouterr().err
    assert not plain_calls


@pytest.mark.parametrize("name", BATCHES)
def test_batch_work_with_no_bar_waits_in_silence(name, start_compiling, monkeypatch, capsys):
    compiler = start_compiling()
    while_waiting(monkeypatch, compiler.finish)
    BATCHES[name](progress=False)
    assert compiler.poll() == 0
    assert capsys.readouterr().err == ""


def test_cancel_ends_the_wait(start_compiling, monkeypatch):
    start_compiling()  # and it never finishes
    cancel = threading.Event()
    while_waiting(monkeypatch, cancel.set)
    with pytest.warns(UserWarning, match="Cancelled: the table has 0 of 3"):
        assert BATCHES["sweep"](cancel=cancel).empty
    cancel.clear()
    with pytest.raises(pw.core.Stopped, match="cancelled"):
        BATCHES["census"](cancel=cancel)
    cancel.clear()
    assert set(BATCHES["tabulate"](cancel=cancel)["status"]) <= {"unknown", "impossible"}


@pytest.mark.parametrize("name", BATCHES)
def test_without_numba_there_is_nothing_to_wait_for(name, remove_numba, plain_calls, capsys):
    remove_numba()
    BATCHES[name]()
    assert plain_calls
    assert compiling.COMPILING not in capsys.readouterr().err


@pytest.mark.parametrize(("numba_is_coming", "status"), [(True, "solved"), (False, "unknown")])
def test_plain_python_counts_towards_a_time_limit_only_if_it_is_all_there_is(
    numba_is_coming, status, start_compiling, remove_numba, monkeypatch
):
    board = match3.generate(min_moves=4, seed=1)
    clock, expand = [0.0], kernel.expand.function

    def slow_expand(*arguments):
        clock[0] += 100
        return expand(*arguments)

    if numba_is_coming:
        start_compiling()
    else:
        remove_numba()
    for module in limits, delays, runner:
        monkeypatch.setattr(module, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(kernel.expand, "function", slow_expand)
    monkeypatch.setattr(runner, "SHRINK", 10**9)  # a call for each position
    assert match3.solve(board, time_limit=10).status == status


@pytest.mark.parametrize("numba_is_coming", [True, False])
def test_the_explorer_previews_the_nearest_puzzle_and_ends_on_the_seeds_own(
    numba_is_coming, start_compiling, remove_numba, monkeypatch
):
    own = match3.generate(min_moves=5, max_moves=5, seed=1)
    explorer = pw.Explorer(match3)
    assert explorer.result
    shown = []
    explorer.text.observe(lambda change: shown.append(change.new), "value")
    if numba_is_coming:
        start_compiling()
    else:
        remove_numba()
    monkeypatch.setattr(deal, "PATIENCE", 0)
    explorer.controls.inputs["max_moves"].value = 5
    assert explorer.position == own
    assert len(shown) == 2
    assert match3.solve(match3.parse(shown[0])).fewest != 5
    assert "nearest" not in explorer.status.text
    explorer.close()


def test_a_slow_search_says_why_and_can_be_cancelled(start_compiling):
    explorer = pw.Explorer(match3)
    assert explorer.result
    start_compiling()
    explorer._paste(ENDLESS)
    while worker.SLOW not in explorer.status.text:
        assert explorer.worker._running()
        time.sleep(0.01)
    explorer.worker.cancel(explorer)
    assert explorer.result.reason == "The search was cancelled."
    explorer.close()


@pytest.mark.parametrize("use", [pw.tabulate, pw.Player], ids=["table", "widget"])
def test_a_games_own_warm_up_runs_even_if_it_also_has_kernels(use, monkeypatch):
    warmed = threading.Event()
    monkeypatch.setattr(worker, "_WARM", set())
    monkeypatch.setattr(type(match3.GAME), "warm_up", lambda _: warmed.set())
    use(BOARDS[:1])
    assert warmed.wait(10)


def test_a_game_with_nothing_to_compile_never_says_that_it_compiles(monkeypatch):
    monkeypatch.setattr(worker, "_WARM", set())
    said = []
    idle = worker.Worker(Countdown(), time_limit=None)
    idle.submit("lane", lambda limits: iter([]), lambda kind, text, **_: said.append(text))
    idle.wait()
    assert said == []
