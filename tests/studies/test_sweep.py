import json
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.studies.plan import Study

SAMPLES = Path(__file__).parent.parent / "files/samples"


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


def test_a_killed_run_resumes_to_the_same_table(tmp_path):
    path = tmp_path / "sweep.jsonl"
    options = {"samples": 6000, "max_moves": 4, "workers": 1, "progress": False}
    code = f"import puzzlewidgets as pw; pw.sweep('match3', checkpoint={str(path)!r}, **{options})"
    with subprocess.Popen([sys.executable, "-c", code]) as run:
        while run.poll() is None and not (path.exists() and path.read_bytes().count(b"\n") > 3):
            time.sleep(0.005)
        run.kill()
    assert 0 < path.read_bytes().count(b'"id"') < 6000
    with path.open("ab") as file:
        file.write(b'[0, {"5999": {"id": "torn')
    assert_frame_equal(pw.sweep(match3, checkpoint=path, **options), pw.sweep(match3, **options))
    assert sum(len(json.loads(line)[1]) for line in path.read_text().splitlines()[1:]) == 6000


def test_another_sweeps_checkpoint_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "sweep.jsonl"
    sweep(checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="another sweep: it differs in seed"):
        sweep(checkpoint=path, seed=5)
    assert path.read_bytes() == before
    path.write_text("my notes")
    with pytest.raises(ValueError, match="not a sweep checkpoint"):
        sweep(checkpoint=path)
    assert path.read_text() == "my notes"


def test_a_version_1_checkpoint_resumes(tmp_path, monkeypatch):
    expected = sweep(samples=2)
    monkeypatch.setattr(Study, "run", None)  # every row must come from the file
    path = shutil.copy(SAMPLES / "checkpoint_v1.jsonl", tmp_path)
    assert_frame_equal(sweep(samples=2, checkpoint=path).iloc[:, :-1], expected.iloc[:, :-1])
