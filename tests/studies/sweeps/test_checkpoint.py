import json
import shutil
import subprocess
import sys
import time
from pathlib import Path
from threading import Event

import pytest
from pandas.testing import assert_frame_equal

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.studies.sweeps.study import Study
from tests.studies.sweeps.test_sweep import sweep

SAMPLES = Path(__file__).parent


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sweep.jsonl"


@pytest.fixture
def solved(monkeypatch):
    """The sample numbers that sweeps have solved and not read."""
    numbers, run = [], Study.run

    def counted(study, task, combinations, samples):
        numbers.extend(samples)
        return run(study, task, combinations, samples)

    monkeypatch.setattr(Study, "run", counted)
    return numbers


def midway(monkeypatch, action):
    """Do something once, while the next sweep is on its second combination."""
    run, waiting = Study.run, [action]

    def interrupted(study, task, *rest):
        if task == 1 and waiting:
            waiting.pop()()
        return run(study, task, *rest)

    monkeypatch.setattr(Study, "run", interrupted)


@pytest.mark.slow
def test_a_killed_run_resumes_to_the_same_table(path):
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


def test_another_sweeps_checkpoint_is_refused_and_left_alone(path):
    sweep(checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="another sweep: it differs in seed"):
        sweep(checkpoint=path, seed=5)
    assert path.read_bytes() == before
    path.write_text("my notes")
    with pytest.raises(ValueError, match="not a sweep checkpoint"):
        sweep(checkpoint=path)
    assert path.read_text() == "my notes"


@pytest.mark.parametrize(
    "sample", [SAMPLES / "checkpoint_v1.jsonl", SAMPLES / "checkpoint_v2.jsonl"]
)
def test_each_version_of_a_checkpoint_resumes(sample, tmp_path, monkeypatch):
    expected = sweep(samples=2)
    monkeypatch.setattr(Study, "run", None)  # every row must come from the file
    path = shutil.copy(sample, tmp_path)
    assert_frame_equal(sweep(samples=2, checkpoint=path).iloc[:, :-1], expected.iloc[:, :-1])


def test_a_running_sweep_keeps_its_checkpoint_to_itself(path, monkeypatch):
    def start_another():
        with pytest.raises(OSError, match="Another run is writing"):
            sweep(checkpoint=path)

    midway(monkeypatch, start_another)
    assert_frame_equal(sweep(checkpoint=path), sweep(checkpoint=path))


def test_a_sweep_whose_checkpoint_is_replaced_finishes_and_leaves_the_new_one_alone(
    path, tmp_path, monkeypatch
):
    expected, other = sweep(), tmp_path / "other.jsonl"
    sweep(seed=5, checkpoint=other)
    theirs = other.read_bytes()
    midway(monkeypatch, lambda: other.replace(path))
    with pytest.warns(UserWarning, match="goes on without its checkpoint.*replaced"):
        assert_frame_equal(sweep(checkpoint=path), expected)
    assert path.read_bytes() == theirs


def test_no_batch_passes_for_another_sweeps(path, tmp_path):
    sweep(checkpoint=path, samples=5)
    sweep(checkpoint=tmp_path / "other.jsonl", seed=5)
    path.write_bytes(path.read_bytes() + (tmp_path / "other.jsonl").read_bytes())
    with pytest.warns(UserWarning, match=r"rows of another sweep \(40\)"):
        assert_frame_equal(sweep(checkpoint=path), sweep())


def test_more_samples_add_to_a_checkpoint_and_fewer_read_part_of_it(path, solved):
    more, fewer = sweep(samples=8), sweep(samples=3)
    sweep(checkpoint=path, samples=5)
    solved.clear()
    assert_frame_equal(sweep(checkpoint=path, samples=8), more)
    assert_frame_equal(sweep(checkpoint=path, samples=3), fewer)
    assert solved == [5, 6, 7] * 2


def test_only_higher_limits_try_unknown_boards_again(path, solved):
    expected = sweep(max_moves=9)
    unknown = (sweep(max_moves=9, checkpoint=path, memory_limit=1)["status"] == "unknown").sum()
    assert unknown > 0
    for memory_limit, again in [(1, 0), (2, unknown), (2, 0), (None, unknown), (1, 0)]:
        solved.clear()
        table = sweep(max_moves=9, checkpoint=path, memory_limit=memory_limit)
        assert len(solved) == again
    assert_frame_equal(table, expected)


@pytest.mark.parametrize("kept", [5, 60, 300])
def test_a_header_torn_by_a_full_disk_starts_afresh(path, kept):
    expected = sweep(checkpoint=path)
    path.write_bytes(path.read_bytes()[:kept])
    assert_frame_equal(sweep(checkpoint=path), expected)


def test_a_damaged_line_is_named(path):
    sweep(checkpoint=path, samples=1)
    path.write_bytes(path.read_bytes() + b"[0, 7]\n")
    with pytest.raises(ValueError, match=r"Line 4 of .* is damaged"):
        sweep(checkpoint=path, samples=1)


@pytest.mark.parametrize(
    "other, words",
    [
        ({"vary": {"blocks": [6, 7, 8], "colors": [1, 2]}}, r"blocks \(it has 6, 7\)\. "),
        ({"vary": {"colors": [1, 2], "blocks": [6, 7]}}, "the order of its parameters"),
        ({"vertical": True}, r"vertical \(it has the default\)"),
        ({"seed": 4}, r"seed \(it has 0\)"),
    ],
)
def test_a_refusal_gives_the_values_that_would_resume(path, other, words):
    call = {"vary": {"blocks": [6, 7], "colors": [1, 2]}, "samples": 1, "checkpoint": path}
    pw.sweep(match3, **call, workers=1)
    with pytest.raises(ValueError, match=f"differs in {words}"):
        pw.sweep(match3, **call | other)


def test_a_stopped_sweep_counts_rows_and_says_how_to_resume(path):
    (cancel := Event()).set()
    call = {"vary": {"max_moves": [1, 2]}, "samples": 3, "workers": 1, "cancel": cancel}
    with pytest.warns(UserWarning, match="0 of 6 rows.\nRepeat the call to resume from"):
        pw.sweep(match3, **call, checkpoint=path)


def test_a_checkpoint_is_a_file_name():
    with pytest.raises(TypeError, match="checkpoint must name a file"):
        pw.sweep(match3, checkpoint=True)
