"""The three grades that a game of one's own gets."""

from dataclasses import asdict
from fractions import Fraction
from functools import cache

import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, match3
from puzzlewidgets.core import Game, Stopped

THREE = ["legal_first_moves", "winning_first_moves", "random_win_chance"]


@cache
def chance(position, moves_left):
    if position.solved or not moves_left:
        return Fraction(position.solved)
    afters = [position.play(move) for move in position.moves()]
    return sum(chance(after, moves_left - 1) for after in afters) / max(1, len(afters))


@pytest.mark.parametrize("limit", range(6))
def test_they_are_exact_in_a_game_whose_moves_can_be_undone(own, limit):
    game = own.Lights()
    for seed in range(12):
        start = game.sample(seed=seed, lamps=5)
        winning = [limit and chance(start.play(move), limit - 1) > 0 for move in start.moves()]
        expected = [5, sum(winning), pytest.approx(float(chance(start, limit)), rel=1e-12)]
        assert list(game.grade(start, max_moves=limit).values()) == expected


@pytest.mark.parametrize("seed", range(5))
def test_they_agree_with_the_compiled_games_under_no_limit(seed):
    board = match3.generate(blocks=7, colors=2, min_moves=2, max_moves=3, seed=seed)
    puzzle = blockgrid.generate(pieces=2, size=(4, 4), seed=seed)
    for module, start in (match3, board), (blockgrid, puzzle):
        compiled = asdict(module.grade(start))
        assert Game.grade(module.GAME, start) == pytest.approx({x: compiled[x] for x in THREE})


def test_a_won_and_an_impossible_puzzle(own):
    game = own.Lights()
    assert list(game.grade(game.parse("...")).values()) == [0, 0, 1.0]
    assert list(game.grade(game.parse("O....")).values()) == [5, 0, 0.0]


@pytest.mark.parametrize("limits", [{"time_limit": 0}, {"memory_limit": 2000}])
@pytest.mark.parametrize("max_moves", [None, 4])
def test_a_limit_stops_them(own, limits, max_moves):
    with pytest.raises(Stopped, match="limit"):
        own.Lights().grade(own.Lamps("O.O.O.O"), max_moves=max_moves, **limits)


def test_a_graded_sweep_has_them_and_keeps_them_in_a_file(own, tmp_path):
    table = pw.sweep(own.Lights, samples=8, grade=True, workers=1, progress=False)
    assert list(table.columns[-3:]) == THREE
    assert list(table["random_win_chance"] > 0) == list(table["status"] == "solved")
    pw.save(table, tmp_path / "lights.csv")
    assert pw.load(tmp_path / "lights.csv").equals(table)
    assert pw.verify(table) == []


def test_a_game_with_grades_of_its_own_gains_no_blank_columns(own):
    class Counted(own.Lights):
        name = "lights"

        def grade(self, position, **options):
            return {"lit": position.row.count("O")}

    assert list(pw.tabulate([own.Lamps("OO.")]).columns[-2:]) == ["expanded", "lit"]


def test_grades_that_are_slow_cost_a_set_no_puzzle(own, monkeypatch):
    def build(**options):
        return pw.build_set(own.Lights, {2: 3}, lamps=7, progress=False, **options)

    graded = build()
    monkeypatch.setattr("puzzlewidgets.studies.sets.DEFAULT_GRADE_EFFORT", 5)
    for table in build(), build(where=lambda row: row["fewest"] == 2):
        assert list(table["id"]) == list(graded["id"])
        assert table["random_win_chance"].isna().all()
    with pytest.warns(UserWarning, match="A limit stopped the grading that where needs"):
        assert build(where=lambda row: row["random_win_chance"] < 1, patience=20).empty
