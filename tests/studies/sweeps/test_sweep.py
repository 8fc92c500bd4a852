import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from threading import Event

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.core import Parameter, Parameters, Result, Status
from puzzlewidgets.studies.sweeps import dispatch
from puzzlewidgets.studies.sweeps.study import Study
from tests.studies.countdown import Countdown, Deadly

QUIET = {"workers": 1, "progress": False}


def sweep(**options):
    usual = {"vary": {"blocks": [6, 8]}, "colors": 2, "max_moves": 3, "samples": 20, "workers": 1}
    return pw.sweep(match3, **usual | options, progress=False)


def test_each_row_is_its_seeds_board_solved():
    table = sweep(grade=True)
    assert list(table.columns[:5]) == ["id", "game", "puzzle", "status", "fewest"]
    assert len(table) == table["id"].nunique() == 40
    assert set(table["status"]) == {"solved", "impossible"}
    for row in table.itertuples():
        assert row.puzzle == str(match3.random_board(blocks=row.blocks, colors=2, seed=row.seed))
    assert pw.verify(table) == []


def test_a_row_does_not_depend_on_the_rest_of_the_sweep():
    whole = sweep().query("blocks == 8 and sample < 5").reset_index(drop=True)
    alone = sweep(vary={"blocks": np.array([8.0])}, samples=5, stack_probability=0.75)
    assert_frame_equal(whole, alone)
    assert list(sweep(seed=1)["puzzle"]) != list(sweep()["puzzle"])


def test_workers_and_executors_give_the_same_table():
    expected = sweep()
    assert_frame_equal(sweep(workers=2), expected)
    with ThreadPoolExecutor(3) as pool:
        assert_frame_equal(sweep(executor=pool), expected)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_table():
    from dask.distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        assert_frame_equal(sweep(executor=client.get_executor(), workers=None), sweep())


def test_what_cannot_exist_is_skipped_with_one_warning():
    with pytest.warns(UserWarning, match="(?s)2 combinations.*blocks=4.*blocks=5") as caught:
        table = sweep(vary={"blocks": [4, 5, 6]})
    assert (len(caught), set(table["blocks"])) == (1, {6})
    with pytest.raises(ValueError, match="2 colors need at least 6 blocks"):
        sweep(vary={"blocks": [4]})


def test_a_limit_gives_unknown_rows():
    assert set(sweep(memory_limit=1, vary={"blocks": [6]}, max_moves=9)["status"]) == {"unknown"}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"vary": {"block": [6]}}, "no parameter 'block'"),
        ({"vary": {"blocks": 6}}, "one or more values"),
        ({"vary": {"colors": [2]}}, "both varied and fixed"),
        ({"samples": 0}, "samples"),
        ({"max_moves": -1}, "max_moves"),
        ({"executor": 4}, "get_executor"),
    ],
)
def test_bad_arguments_are_named(bad, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        sweep(**bad)


def test_an_interrupt_keeps_the_finished_rows(monkeypatch):
    expected, run = sweep(), Study.run

    def run_until_the_second_combination(study, combination, *task):
        if combination == 1:
            raise KeyboardInterrupt
        return run(study, combination, *task)

    monkeypatch.setattr(Study, "run", run_until_the_second_combination)
    with pytest.warns(UserWarning, match="20 of 40"):
        assert_frame_equal(sweep(), expected.head(20))


def test_a_second_stop_while_the_table_is_built_loses_nothing(monkeypatch):
    module, expected, run = import_module(pw.sweep.__module__), sweep(), Study.run
    build, handler = module.table_of, signal.getsignal(signal.SIGINT)

    def run_until_stopped(study, task, *rest):
        if task == 1:
            signal.raise_signal(signal.SIGINT)
        return run(study, task, *rest)

    def build_under_another_stop(*arguments):
        signal.raise_signal(signal.SIGINT)
        return build(*arguments)

    monkeypatch.setattr(Study, "run", run_until_stopped)
    monkeypatch.setattr(module, "table_of", build_under_another_stop)
    with pytest.warns(UserWarning, match="20 of 40"):
        assert_frame_equal(sweep(), expected.head(20))
    assert signal.getsignal(signal.SIGINT) is handler


@pytest.mark.parametrize("threads", [False, True])
def test_cancel_returns_the_finished_rows_and_none_that_it_cut_short(threads):
    cancel, met = Event(), []

    class Cancelling(Countdown):
        def solve(self, position, **options):
            met.append(position)
            if len(met) == 8:
                cancel.set()
            return super().solve(position, **options)

    with ThreadPoolExecutor(1) as pool, pytest.warns(UserWarning, match="Cancelled"):
        executor = pool if threads else None
        table = pw.sweep(Cancelling, samples=5000, cancel=cancel, executor=executor, **QUIET)
    assert 0 < len(table) < 5000
    assert_frame_equal(table, pw.sweep(Countdown, samples=len(table), **QUIET))


def test_a_killed_workers_batch_is_tried_again(tmp_path):
    table = pw.sweep(Deadly(tmp_path, times=1), most=9, samples=30, workers=2, progress=False)
    assert len(list(tmp_path.iterdir())) == 1
    assert_frame_equal(table, pw.sweep(Countdown, most=9, samples=30, **QUIET))


def test_a_batch_that_always_kills_its_worker_costs_no_other_rows(tmp_path):
    options = {"vary": {"most": [9, 5]}, "samples": 3, "seed": 1}
    whole = pw.sweep(Countdown, **options, **QUIET)
    assert list(whole["puzzle"]).count("9") == 1
    with pytest.warns(UserWarning, match="(?s)worker died.*most=9.*SIGTERM.*5 of 6"):
        table = pw.sweep(Deadly(tmp_path, times=99), **options, workers=2, progress=False)
    assert list(table["id"]) == list(whole["id"][whole["puzzle"] != "9"])


def test_a_broken_executor_returns_what_it_finished(tmp_path):
    options = {"vary": {"most": [5, 9]}, "samples": 30} | QUIET
    with (
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
        pytest.warns(UserWarning, match="worker died"),
    ):
        table = pw.sweep(Deadly(tmp_path, times=99), executor=pool, **options)
    assert (table["most"] == 5).sum() == 30


@pytest.mark.parametrize(
    ("wanted", "limit", "machine", "count"),
    [(64, 750e6, 16e9, 13), (2, 750e6, 2e9, 1), (8, 750e6, 64e9, 8), (8, None, 4e9, 8)],
)
def test_the_workers_limits_fit_the_machine_together(wanted, limit, machine, count):
    workers, each = dispatch.fitting(wanted, limit, machine)
    assert (workers, each) == (count, limit or each)
    assert 0 < workers * (each + dispatch.WORKER_BYTES) <= machine


def test_workers_that_do_not_fit_are_named(monkeypatch):
    monkeypatch.setattr(dispatch, "machine_memory", lambda: 2e9)
    with pytest.warns(UserWarning, match="holds 1 of the 4 workers"):
        assert len(sweep(workers=4)) == 40


def test_one_cause_of_skips_is_given_once():
    with pytest.warns(UserWarning) as caught:
        sweep_over(blocks=[4, 5, 6, 99], max_moves=range(1, 6), stack_probability=[0, 0.5, 1])
    heading, few, many = str(caught[0].message).split("\n")
    assert heading == "Skipped 45 combinations that cannot exist:"
    assert few.startswith("  blocks=4; blocks=5: 2 colors need")
    assert many.startswith("  blocks=99: A 8×8 grid")


def test_causes_are_told_apart_by_the_check_that_fails_and_not_by_its_words():
    vary = {"blocks": [1, 2, 9], "stack_probability": [0.5, -1, 1.5], "colors": [2, 98, 99]}
    with pytest.warns(UserWarning) as caught:
        pw.sweep(match3, vary=vary, samples=1, **QUIET)
    _, blocks, colors, stacking = str(caught[0].message).split("\n")
    assert blocks.startswith("  blocks=1; blocks=2: blocks must be")
    assert colors.startswith("  blocks=9, colors=98; blocks=9, colors=99: colors must be")
    assert "stack_probability=-1, colors=2; blocks=9, stack_probability=1.5" in stacking


def sweep_over(samples=1, grade=False, **vary):
    return pw.sweep(match3, vary=vary, colors=2, samples=samples, grade=grade, **QUIET)


def test_a_board_is_solved_once_for_all_move_limits(monkeypatch):
    limits, asked, solve = [3, 0, 5, 1, None], [], type(match3.GAME).solve
    apart = pd.concat([sweep_over(15, True, blocks=[7], max_moves=[n]) for n in limits])

    def counted(game, position, **options):
        asked.append(options["max_moves"])
        return solve(game, position, **options)

    monkeypatch.setattr(type(match3.GAME), "solve", counted)
    together = sweep_over(15, True, blocks=[7], max_moves=limits)
    assert asked == [None] * 15
    apart = apart.reset_index(drop=True).astype(together.dtypes)
    assert_frame_equal(together, apart)


def test_low_move_limits_are_decided_where_the_highest_is_not():
    class Shallow(Countdown):
        def solve(self, position, *, max_moves, **limits):
            if max_moves > 2:
                return Result(Status.UNKNOWN, position, max_moves=max_moves)
            return super().solve(position, max_moves=max_moves, **limits)

    table = pw.sweep(Shallow, vary={"max_moves": [1, 2, 3, 4]}, samples=10, **QUIET)
    assert list(table["status"] == "unknown") == list(table["max_moves"] > 2)


def test_rows_and_columns_are_swept_as_numbers():
    table = sweep_over(3, rows=[4, 5], columns=[6])
    assert list(table["rows"]) == [4, 4, 4, 5, 5, 5]
    assert_frame_equal(
        table.drop(columns=["rows", "columns"]), sweep_over(3, size=[(4, 6), (5, 6)])
    )


def test_a_new_parameter_at_its_default_changes_nothing(tmp_path):
    class Later(Countdown):
        parameters = Parameters(*Countdown.parameters.declared.values(), Parameter("shift", 0))

        def sample(self, *, shift=0, **parameters):
            return super().sample(**parameters)

    options = {"samples": 9, "checkpoint": tmp_path / "sweep.jsonl"} | QUIET
    before = pw.sweep(Countdown, **options)
    assert_frame_equal(pw.sweep(Later, **options), before)
    assert_frame_equal(pw.sweep(Later, shift=0, **options).drop(columns="shift"), before)
    varied = pw.sweep(Later, vary={"shift": [0, 1]}, samples=9, **QUIET)
    assert_frame_equal(varied.head(9).drop(columns="shift"), before)
    assert varied["id"].is_unique


def test_a_rule_is_an_axis_like_any_other():
    table = pw.sweep(Countdown, vary={"step": [1, 2.0, 2]}, samples=20, **QUIET)
    assert table["id"].is_unique
    assert list(table["puzzle"].str.endswith("step=2")) == [False] * 20 + [True] * 20
    assert pw.verify(table) == []
    with pytest.raises(ValueError, match="step must be a whole number from 1 to 3"):
        pw.sweep(Countdown, vary={"step": [1, 7]})


@pytest.mark.parametrize("fixed", [{"blocks": [9, 10]}, {"max_moves": range(3)}, {"run": (3, 4)}])
def test_several_values_for_a_fixed_parameter_are_pointed_to_vary(fixed):
    with pytest.raises(ValueError, match=f'use vary={{"{next(iter(fixed))}": '):
        pw.sweep(match3, **fixed)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"samples": 10**8}, "past the limit of 10,000,000. Use samples=10000000 or fewer"),
        ({"samples": 10**7, "vary": {"blocks": [9, 12]}}, "Use samples=5000000 or fewer"),
        ({"vary": {"blocks": range(10**20)}}, "blocks has over 100,000 values"),
        ({"vary": {"blocks": range(999), "colors": range(999)}}, "998,001 combinations"),
        ({"blocks": range(10**12)}, "too long to be one value"),
    ],
)
def test_a_sweep_too_large_to_hold_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        pw.sweep(match3, **options, **QUIET)


def test_the_largest_sweep_can_be_cancelled_and_keeps_its_columns():
    (cancel := Event()).set()
    with pytest.warns(UserWarning, match="Cancelled: the table has 0 of 10,000,000"):
        empty = pw.sweep(match3, samples=10**7, grade=True, cancel=cancel, **QUIET)
    assert list(empty) == list(pw.sweep(match3, samples=1, grade=True, **QUIET))
