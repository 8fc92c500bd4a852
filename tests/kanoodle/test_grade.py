import json
from dataclasses import asdict, astuple

import pytest

import puzzlewidgets as pw
from puzzlewidgets import kanoodle
from puzzlewidgets.core import Game, Stopped
from tests.cases import cases

SMALL = {"A": "##/#.", "B": "###/#..", "C": "##/##", "D": "##", "E": "#"}
TWO_SOLUTIONS = kanoodle.parse(".........../...F..BB.../..FF..BB.../......B..../...........")


@pytest.mark.parametrize("known", cases("kanoodle_grades"))
def test_reference_cases_and_their_mirror_images(known):
    rows = known["board"].split("/")
    expected = {name: value for name, value in known.items() if name != "board"}
    for image in rows, rows[::-1], [row[::-1] for row in rows]:
        assert asdict(kanoodle.grade(kanoodle.parse(image))) == pytest.approx(
            expected, rel=1e-12, abs=0
        )


@pytest.mark.parametrize("outline", [".|../..|.../.../...", "#..#/..../..../...."])
def test_it_agrees_with_trying_every_move(outline):
    counts = set()
    for seed in range(12):
        case = kanoodle.shake(pieces=1 + seed % 2, outline=outline, kit=SMALL, seed=seed)
        solutions, *rest = astuple(kanoodle.grade(case))
        assert rest == pytest.approx(list(Game.grade(kanoodle.GAME, case).values()), rel=1e-12)
        counts.add(solutions)
    assert max(counts) > 1


def test_solutions_may_be_graded_in_batches(monkeypatch):
    whole = astuple(kanoodle.grade(TWO_SOLUTIONS))
    monkeypatch.setattr("puzzlewidgets.kanoodle.odds.AT_ONCE", 1)
    assert astuple(kanoodle.grade(TWO_SOLUTIONS)) == pytest.approx(whole, rel=1e-12, abs=0)


def test_past_a_hundred_solutions_a_sweep_has_only_their_number(tmp_path):
    table = pw.sweep(kanoodle, pieces=2, samples=40, grade=True, workers=1, progress=False)
    many = table["solutions"] > 100
    assert 0 < many.sum() < len(table)
    assert list(table["solutions"]) == [kanoodle.count(kanoodle.parse(x)) for x in table["puzzle"]]
    for name in "legal_first_moves", "winning_first_moves", "random_win_chance":
        assert list(table[name].isna()) == list(many)
    pw.save(table, tmp_path / "sweep.csv")
    assert pw.load(tmp_path / "sweep.csv").equals(table)


def test_a_subclass_is_graded_by_its_own_moves():
    class InOrder(kanoodle.Case):
        def moves(self):
            return [move for move in super().moves() if move.piece == self.unused[0]]

    case = InOrder(kanoodle.generate(pieces_left=3, seed=1).text)
    assert astuple(kanoodle.grade(case))[:3] == (1, len(case.moves()), 1)


def test_a_full_case_a_low_move_limit_and_a_time_limit():
    assert kanoodle.grade(next(kanoodle.solutions(TWO_SOLUTIONS))) == kanoodle.Grade(1, 0, 0, 1.0)
    assert list(kanoodle.GAME.grade(TWO_SOLUTIONS, max_moves=9).values()) == [0, 516, 0, 0.0]
    with pytest.raises(Stopped, match="time limit"):
        kanoodle.grade(TWO_SOLUTIONS, time_limit=0)


def test_a_checkpoint_from_before_these_grades_resumes(tmp_path):
    def sweep():
        options = {"samples": 6, "grade": True, "workers": 1, "progress": False}
        return pw.sweep(kanoodle, pieces=3, checkpoint=path, **options)

    path = tmp_path / "sweep.jsonl"
    table = sweep()
    header, *lines = map(json.loads, path.read_text().splitlines())
    for _, rows in lines:
        for row in rows.values():
            del row["legal_first_moves"], row["winning_first_moves"], row["random_win_chance"]
    path.write_text("".join(f"{json.dumps(line)}\n" for line in (header, *lines)))
    assert sweep().equals(table)
