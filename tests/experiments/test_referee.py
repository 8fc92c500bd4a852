import json
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import game_of
from puzzlewidgets.experiments import referee as module
from puzzlewidgets.experiments.protocol import Protocol
from puzzlewidgets.experiments.referee import Referee
from puzzlewidgets.play.task import task_text
from puzzlewidgets.table.journal import InUse

STARTS = [match3.parse(text) for text in ("G.G.G", "RR..R", "BB.B.")]
SLIDE = {"spots": [[0, 0], [0, 1]]}


@pytest.fixture
def log(tmp_path):
    return tmp_path / "p01.jsonl"


@pytest.fixture
def referee(log):
    made = []

    def make(participant="p01", **options):
        for earlier in made:
            earlier.close()
        made.append(Referee(Protocol(STARTS, practice=False, **options), participant, log, "test"))
        return made[-1]

    yield make
    made[-1].close()


def wait(monkeypatch, seconds):
    class Later(datetime):
        @classmethod
        def now(cls, _zone):
            return datetime.now(UTC) + timedelta(seconds=seconds)

    monkeypatch.setattr(module, "datetime", Later)


def test_each_event_is_on_disk_with_who_what_and_both_clocks(referee, log):
    judge = referee()
    judge.act(1, "shown", 0)
    assert judge.act(1, "gesture", 5, spots=[[0, 1], [0, 2]])["refused"]
    judge.act(1, "gesture", 21_000.5, **SLIDE)
    _, _, line = map(json.loads, log.read_text().splitlines())
    assert datetime.fromisoformat(line.pop("time")).tzinfo == UTC
    assert line == {
        **{"participant": "p01", "trial": 1, "id": judge.trials[0].run.id, "puzzle": "G.G.G"},
        **{"event": "move", "ms": 21_000.5, "move": "r0c0-right", "position": ".GG.G"},
    }


def test_the_clock_runs_through_a_reload(referee, monkeypatch):
    judge = referee()
    judge.act(1, "shown", 0)
    wait(monkeypatch, 2100)
    interruption = judge.open()["interruption"]
    assert interruption["event"] == "reloaded"
    assert 2_100_000 <= interruption["ms"] < 2_400_000


def test_a_new_kernel_resumes_and_gives_back_the_lost_time(referee, log, monkeypatch):
    judge = referee(trial_seconds=60)
    for event in (1, "shown", 0), (1, "give up", 5), (2, "shown", 0):
        judge.act(*event)
    judge.act(2, "gesture", 20_000, spots=[[0, 4], [0, 3]])
    log.write_bytes(log.read_bytes() + b'{"participant": "p0')
    wait(monkeypatch, 600)
    judge = referee(trial_seconds=60)
    state = judge.open()
    assert (state["done"], state["interruption"]["event"]) == (1, "resumed")
    assert judge.look(2)["frames"][0]["position"] == "RR.R."
    assert judge.act(2, "resumed", 700_000)["deadline"] == 740_000
    assert judge.act(2, "gesture", 740_000, spots=[[0, 3], [0, 2]])["refused"]
    assert judge.act(2, "gesture", 739_999, spots=[[0, 3], [0, 2]])["outcome"] == "solved"
    scores = pw.score(log)
    assert list(scores["interrupted"]) == [False, True]
    assert list(scores["total_ms"]) == [5, 59_999]


def test_no_time_in_the_scores_is_past_the_limit(referee, log):
    judge = referee(trial_seconds=8)
    for event in (1, "shown", 0), (1, "reloaded", 27_790), (1, "timeout", 27_798):
        judge.act(*event)
    for event in (2, "shown", 0), (2, "hidden", 1000), (2, "resumed", 20_000):
        judge.act(*event)
    judge.act(2, "gesture", 22_000, spots=[[0, 4], [0, 3]])
    judge.act(2, "timeout", 27_798)
    scores = pw.score(log)
    assert list(scores["outcome"]) == ["timeout", "timeout"]
    assert list(scores["total_ms"]) == [8000, 8000]
    assert scores["first_move_ms"][1] == 3000


def test_a_second_view_is_told_that_it_is_not_the_first(referee):
    judge = referee()
    first, second = judge.open(), judge.open()
    assert (first["participant"], first["seen"], second["seen"]) == ("p01", False, True)


def test_the_closing_words_are_no_part_of_the_log_or_the_task(referee, log):
    referee(closing="Code OLD").act(1, "shown", 0)
    task = referee(closing="Code C0DE", link="https://example.org/C0DE").open()["task"]
    assert (task["closing"], task["link"]) == ("Code C0DE", "https://example.org/C0DE")
    assert "Code" not in log.read_text()


def test_without_undo_nothing_is_taken_back(referee):
    judge = referee(undo=False, max_moves=1)
    judge.act(1, "shown", 0)
    assert judge.act(1, "gesture", 1, **SLIDE)["stuck"]
    assert all(judge.act(1, event, 2)["refused"] for event in ("undo", "restart", "redo", "hint"))


def test_another_participants_log_or_another_tasks_is_left_alone(referee, log):
    referee(trial_seconds=30)
    with pytest.raises(ValueError, match="log of participant 'p01'"):
        referee("p02", trial_seconds=30)
    referee(trial_seconds=60).act(1, "shown", 0)  # nothing had begun, so the options may change
    before = log.read_bytes()
    with pytest.raises(InUse):
        Referee(Protocol(STARTS, practice=False, trial_seconds=60), "p01", log, "test")
    with pytest.raises(ValueError, match="another task: it differs in trial_seconds"):
        referee(trial_seconds=30)
    assert log.read_bytes() == before
    log.write_text("notes")
    with pytest.raises(ValueError, match="not an experiment's log"):
        referee()
    assert log.read_text() == "notes"


def test_a_log_that_is_deleted_is_written_again(referee, log):
    judge = referee()
    judge.act(1, "shown", 0)
    log.unlink()
    judge.act(1, "give up", 9)
    assert list(pw.score(log)["outcome"]) == ["gave up"]


def test_running_the_cell_again_takes_over_but_a_refused_call_stops_nobody(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = pw.Experiment(STARTS, participant="../p 1", practice=False)
    assert first.path == tmp_path / "___p_1-7db6663b52c9.jsonl"
    with pytest.raises(ValueError, match="log of participant"):
        pw.Experiment(STARTS, participant=2, log=first.path, practice=False)
    assert first.comm
    second = pw.Experiment(STARTS, participant="../p 1", practice=False)
    assert first.comm is None
    second.close()


def test_orders_are_seeded_and_even():
    one, other = (Protocol(STARTS, shuffle=True, seed=seed) for seed in (0, 1))
    names = [f"p{number:02}" for number in range(1200)]
    counts = Counter(tuple(one.order(name)) for name in names)
    assert len(counts) == 6
    assert all(160 < count < 240 for count in counts.values())
    assert list(map(one.order, names)) != list(map(other.order, names))


@pytest.mark.parametrize(
    "make",
    [
        lambda: match3.generate(seed=1, blocks=12, colors=3, run=4, vertical=True),
        lambda: blockgrid.generate(seed=1, hand=2),
        lambda: kanoodle.shake(seed=1, pieces=5, outline="pyramid"),
    ],
    ids=["match3", "blockgrid", "kanoodle"],
)
def test_the_practice_is_easy_and_under_the_trials_rules(make):
    start = make()
    practice = Protocol(start).practice.start
    assert game_of(start).solve(practice).fewest == 2
    assert practice.instructions() == start.instructions()


def test_no_practice_gives_a_trial_away():
    with pytest.warns(UserWarning, match="gives no trial away"):
        assert Protocol(kanoodle.shake(pieces=0)).practice is None


def test_a_task_states_the_limit_that_is_enforced():
    assert task_text(STARTS[0], 2, 2) == "Clear the board in 2 moves."
    assert task_text(STARTS[0], 5, 2) == "Clear the board in 2 moves. You may use up to 5 moves."
    assert task_text(STARTS[0], 5, None) == "Solve it in at most 5 moves."
    assert task_text(STARTS[0], 5, None, solvable=False) == "Can it be cleared in 5 moves?"


@dataclass(frozen=True, slots=True, repr=False)
class Mine(match3.Board):
    pass


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"participant": " "}, "participant must be a name"),
        ({"trial_seconds": 0}, "trial_seconds must be a number"),
        ({"undo": "no"}, "undo must be True or False"),
        ({"seconds": 5}, "no option called 'seconds'"),
        ({"title": 5}, "title must be text"),
        ({"closing": 5}, "closing must be text"),
        ({"link": "javascript:alert(1)"}, "link must be an address"),
        ({"link": "example.org/done"}, "link must be an address"),
        ({"practice": kanoodle.PYRAMID}, "practice puzzle must be of match3"),
        ({"puzzles": []}, "one or more puzzles"),
        ({"puzzles": [STARTS[0], STARTS[0].blank()]}, "Puzzle 2 is solved before any move"),
        ({"puzzles": Mine(STARTS[0].stacks, 1)}, "scored by other rules"),
    ],
)
def test_bad_options_are_refused_before_a_file_is_made(log, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        pw.Experiment(**{"puzzles": STARTS, "participant": "p01", "log": log} | options)
    assert list(log.parent.iterdir()) == []
