import signal

import pytest
from pandas.testing import assert_frame_equal

import puzzlewidgets as pw
from puzzlewidgets import cli, match3
from puzzlewidgets.core import limits, progress
from puzzlewidgets.kernels import delays
from puzzlewidgets.table.reader import read_rows
from tests.studies.countdown import Count, Countdown

COUNTS = [Count(n) for n in range(1, 7)]
CHECKS = {
    "tabulate": lambda **options: pw.tabulate(COUNTS, **options),
    "verify": lambda **options: pw.verify(pw.tabulate(COUNTS, progress=False), **options),
    "retest": lambda **options: pw.retest(pw.tabulate(COUNTS, progress=False), **options),
}


def interrupt_at_four(monkeypatch):
    solve = Countdown.solve

    def stopped_at_four(game, position, **options):
        if position.left == 4:
            signal.raise_signal(signal.SIGINT)
        return solve(game, position, **options)

    monkeypatch.setattr(Countdown, "solve", stopped_at_four)


def test_an_interrupt_keeps_the_finished_rows(monkeypatch):
    expected = pw.tabulate(COUNTS)
    interrupt_at_four(monkeypatch)
    with pytest.warns(UserWarning, match="3 of 6 puzzles"):
        assert_frame_equal(pw.tabulate(COUNTS), expected.head(3))


@pytest.mark.filterwarnings("ignore:Interrupted")
def test_an_interrupted_verify_never_passes_for_a_clean_one(monkeypatch, tmp_path):
    table = pw.tabulate(COUNTS)
    pw.save(table, tmp_path / "counts.csv")
    interrupt_at_four(monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        pw.verify(table)

    retest = pw.retest
    monkeypatch.setattr(pw, "retest", lambda table, **_: retest(table))  # it has no rule to give
    assert cli.main(["verify", str(tmp_path / "counts.csv"), "--vertical"]) == 130


@pytest.mark.parametrize("check", CHECKS.values(), ids=CHECKS)
def test_long_work_shows_a_bar_unless_a_callback_or_nobody_listens(check, monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 1e9)
    check()
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    heard = []
    check(progress=heard.append)
    check(progress=False)
    assert heard
    assert capsys.readouterr().err == ""
    check()
    assert "6/6" in capsys.readouterr().err


@pytest.mark.parametrize("check", CHECKS.values(), ids=CHECKS)
def test_an_unknown_keyword_or_a_bad_rule_is_named(check):
    with pytest.raises(TypeError, match=r"no option called 'stp'.*step, time_limit"):
        check(stp=2)
    with pytest.raises(ValueError, match="step=9"):
        check(step=9)


@pytest.mark.parametrize("name", ["tabulate", "sweep", "verify", "retest"])
def test_solving_and_grading_share_one_deadline(name, monkeypatch):
    clock, allowed, solve = [0.0], [], Countdown.solve

    def slow(game, position, **options):
        result = solve(game, position, **options)
        clock[0] += 3
        return result

    def grade(game, position, *, time_limit=None, **options):
        allowed.append(time_limit)
        return {"width": 1}

    table = pw.tabulate(COUNTS[:2]).assign(width=1)
    for module in limits, delays:
        monkeypatch.setattr(module, "perf_counter", lambda: clock[0])
    for member, value in {"solve": slow, "grade": grade, "measures": {"width": int}}.items():
        monkeypatch.setattr(Countdown, member, value)
    if name == "sweep":
        pw.sweep(Countdown, samples=2, grade=True, time_limit=10, workers=1, progress=False)
    else:
        getattr(pw, name)(COUNTS[:2] if name == "tabulate" else table, time_limit=10)
    assert allowed == [7, 7]


def test_puzzles_that_differ_only_in_rules_have_their_own_ids_and_a_column():
    table = pw.tabulate([Count(4), Count(4, step=2)])
    assert table["id"].is_unique
    assert (list(table["step"]), list(table["fewest"])) == ([1, 2], [4, 2])
    assert "step" not in pw.tabulate([Count(4)])
    assert pw.tabulate([Count(4)], step=2).loc[0, "id"] == table.loc[1, "id"]


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_move_limit_is_never_dropped_in_silence():
    table = pw.tabulate(COUNTS, max_moves=3)
    with pytest.warns(UserWarning, match="pass max_moves=3"):
        assert set(pw.tabulate(table)["status"]) == {"solved"}
    with pytest.warns(UserWarning, match="each limit apart"):
        pw.tabulate(table.assign(max_moves=range(6)))
    assert_frame_equal(pw.tabulate(table, max_moves=3), table)
    assert "max_moves" not in pw.tabulate(table.assign(max_moves=None))


def test_a_stored_solution_longer_than_the_limit_is_no_win():
    table = pw.tabulate([match3.generate(min_moves=4, max_moves=4, seed=1)])
    assert read_rows(table, 4)[0].result().verdict == "Solved in 4 moves"
    assert read_rows(table, 2)[0].result().verdict == "Impossible within 2 moves"
    assert "the solution has 4 moves, but max_moves is 2" in pw.verify(table.assign(max_moves=2))[0]
