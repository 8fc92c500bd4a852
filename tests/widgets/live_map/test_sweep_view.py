import threading
import warnings

import pytest
from ipywidgets.widgets.widget import _instances
from pandas.testing import assert_frame_equal

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import Result, Status
from puzzlewidgets.studies.rates import percent
from puzzlewidgets.studies.sweeps.grid import grid_of
from puzzlewidgets.studies.sweeps.study import Study
from puzzlewidgets.widgets.live_map import sharpening
from tests.studies.countdown import Countdown

AXES = {"blocks": [6, 8, 9], "colors": [2, 3]}


def sweep(game, **options):
    with warnings.catch_warnings(action="ignore"):
        return pw.sweep(game, **options, workers=1, progress=False)


@pytest.fixture
def view():
    view = pw.SweepView(match3, x="blocks", y="colors", **AXES, max_moves=3, samples=12, seed=4)
    view.worker.wait()
    yield view
    view.close()


def test_the_table_is_the_sweeps_as_the_controls_move(view):
    same = {"vary": AXES, "samples": 12, "seed": 4}
    assert_frame_equal(view.table, sweep(match3, **same, max_moves=3))
    for name, value in {"max_moves": 2, "rows": 5, "vertical": True}.items():
        view.controls.inputs[name].value = value
    assert_frame_equal(view.table, sweep(match3, **same, max_moves=2, size=(5, 8), vertical=True))
    assert not {"blocks", "colors", "mode"} & {*view.controls.inputs}


def test_a_cell_shows_the_rate_and_interval_of_solvability(view):
    for rates in pw.solvability(view.table, by=["blocks", "colors"]).itertuples():
        cell = view.map.cells[AXES["blocks"].index(rates.blocks)][rates.colors - 2]
        assert cell["text"] == percent(rates.rate)
        assert f"{percent(rates.low)} to {percent(rates.high)}. 12 boards" in cell["words"]
    assert view.map.cells[0][1]["text"] == "×"
    assert "3 colors need at least 9 blocks" in view.map.cells[0][1]["words"]


def test_a_picked_cell_gives_boards_of_both_kinds(view):
    view.pick(9, 3)
    rows = view.table.query("blocks == 9 and colors == 3")
    for pane, status in (view.solvable, "solved"), (view.impossible, "impossible"):
        for puzzle in rows["puzzle"][rows["status"] == status].iloc[[0, 1]]:
            view.worker.wait()
            assert (str(pane.stepper.result.start), pane.status.kind) == (puzzle, status)
            pane.status.offers["Another"]()
    view.pick(6, 3)
    assert view.solvable.stepper.result is None
    with pytest.raises(ValueError, match="no blocks=7"):
        view.pick(7, 3)


@pytest.mark.parametrize(
    ("game", "vary", "fixed"),
    [
        (kanoodle, {"pieces": [3, 4], "outline": None}, {}),
        (blockgrid, {"board": None, "hand": [2, 3]}, {"pieces": 2}),
        (match3, {"rows": [3, 4], "max_moves": [1, 2]}, {"columns": 5, "draw": "uniform"}),
        (match3, {"size": [(4, 4), (5, 5)], "stack_probability": None}, {"blocks": 9}),
        (Countdown, {"most": None, "step": None}, {"max_moves": None}),
    ],
)
def test_any_game_and_any_kind_of_axis(game, vary, fixed):
    x, y = vary
    listed = {name: values for name, values in vary.items() if values}
    view = pw.SweepView(game, x=x, y=y, samples=2, **listed, **fixed)
    table = view.table
    vary = {name: list(dict.fromkeys(table[name])) for name in vary}
    assert min(map(len, vary.values())) > 1
    assert_frame_equal(table, sweep(game, vary=vary, samples=2, **fixed))
    assert view.status.kind == "note"
    view.close()


def slow_study(monkeypatch, seconds_for):
    """A study whose searches take `seconds_for(position)` on a fake clock, and that clock."""

    class Slow(Countdown):
        def solve(self, position, *, time_limit, **options):
            needed = seconds_for(position)
            clock[0] += min(time_limit, needed)
            if time_limit < needed:
                return Result(Status.UNKNOWN, position)
            return super().solve(position, **options)

    clock = [0.0]
    monkeypatch.setattr("puzzlewidgets.studies.sweeps.study.perf_counter", lambda: clock[0])
    return Study(Slow(), 0, False, {"time_limit": 10}), clock


def test_a_slow_board_is_put_off_and_never_passed_over(monkeypatch):
    study, clock = slow_study(monkeypatch, lambda position: 1 if position.left > 1 else 0.001)
    grid, _ = grid_of(study.game, 0, {"most": [9, 1]}, {})
    order = [
        (number, sample, row["status"], clock[0])
        for batch in sharpening.sharpening(study, grid, 6)
        for number, rows in batch.rows.items()
        for sample, row in rows.items()
    ]
    assert max(when for number, _, _, when in order if number == 1) < 0.1
    assert [sample for number, sample, _, _ in order if number == 0] == list(range(6))
    assert "unknown" not in {status for _, _, status, _ in order}


def test_settings_under_which_nothing_can_exist_clear_the_map(view):
    view.close()
    view = pw.SweepView(match3, x="blocks", y="colors", blocks=[10], colors=[2], rows=3, samples=2)
    view.controls.inputs["columns"].value = 3
    assert view.table.empty
    assert (view.status.kind, view.map.cells[0][0]["text"]) == ("error", "×")
    view.close()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"y": "blocks"}, "both 'blocks'"),
        ({"y": "colours"}, "axis of colours.*colors"),
        ({"blocks": 9}, "one or more values"),
        ({"runs": 4}, "no parameter 'runs'"),
        ({"blocks": range(6, 400)}, "up to 600 cells"),
    ],
)
def test_bad_arguments_are_named(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        pw.SweepView(match3, **{"x": "blocks", "y": "colors"} | options)


def test_closing_ends_the_sweep_and_leaves_no_models():
    models, threads = set(_instances), set(threading.enumerate())
    pw.SweepView(Countdown, x="most", y="step", samples=10**9).close()
    for thread in set(threading.enumerate()) - threads:
        thread.join()
    assert set(_instances) <= models


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"blocks": range(10**12)}, "blocks has over 100,000 values"),
        ({"max_moves": range(10**12)}, "too long to be one value"),
    ],
)
def test_a_map_too_large_to_hold_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        pw.SweepView(match3, x="blocks", y="colors", **options)


def test_a_map_stops_sharpening_at_the_limit_on_rows(monkeypatch):
    monkeypatch.setattr("puzzlewidgets.widgets.live_map.sweep_view.MOST_ROWS", 6)
    view = pw.SweepView(Countdown, x="most", y="step", most=[3, 4], step=[1], samples=10**9)
    assert len(view.table) == 6
    view.close()


def test_a_cell_with_a_slow_first_board_gets_its_rate_before_the_others_sharpen(monkeypatch):
    study, _ = slow_study(monkeypatch, lambda position: 0.02 if position.step == 1 else 0.001)
    grid, _ = grid_of(study.game, 0, {"step": [1, 2]}, {})
    order = [number for batch in sharpening.sharpening(study, grid, 50) for number in batch.rows]
    assert order.index(0) <= 3  # with equal time, the quick cell would have 20 boards by then


def test_it_opens_on_a_cell_with_both_kinds_however_early_it_is_first_drawn(monkeypatch):
    monkeypatch.setattr("puzzlewidgets.widgets.live_map.sweep_view.REDRAW", -1)
    view = pw.SweepView(match3, x="blocks", y="colors", blocks=[6, 9], colors=[2], samples=30)
    view.worker.wait()
    assert (view.solvable.status.kind, view.impossible.status.kind) == ("solved", "impossible")
    view.close()
