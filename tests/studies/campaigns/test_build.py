import os
import subprocess
import sys
from threading import Event

import numpy as np
import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.studies.campaigns.candidate import Candidate, too_alike
from tests.studies.campaigns.checks import build, check

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize(
    ("game", "parameters"),
    [
        (match3, {"blocks": range(6, 11), "colors": [2, 3]}),
        (match3, {"blocks": 6, "colors": 2, "stack_probability": 0.5}),  # many are one move apart
        (match3, {"run": 4, "vertical": True, "colors": 2}),
        (kanoodle, {}),
        (blockgrid, {"size": (10, 10), "hand": 2}),
    ],
)
def test_a_campaign_is_proved_ordered_and_distinct(game, parameters):
    campaign = build(game, fewest=(2, 4), **parameters)
    check(campaign)
    assert set(campaign["fewest"]) == {2, 3, 4}


@pytest.mark.parametrize("game", [match3, kanoodle, blockgrid])
def test_given_only_the_game_the_steps_are_even(game):
    campaign = pw.build_campaign(game, progress=False)
    assert campaign.groupby("chapter")["fewest"].median().tolist() == [2, 3, 4, 5, 6, 7]
    steps = -np.diff(np.log(campaign["random_win_chance"]))
    assert len(campaign) == 60
    assert steps.min() >= 0
    assert steps.std() < 0.7 * steps.mean()  # in a sorted random sample, the two are about equal


def test_a_game_of_ones_own_needs_no_parameter_either(own):
    campaign = build(own.Lights)
    check(campaign)
    assert set(campaign["fewest"]) == {1, 2, 3, 4}
    assert campaign["lamps"].nunique() > 2


def test_a_game_whose_grades_lack_the_chance_gets_it_too(own):
    class Counted(own.Lights):
        name = "lights"
        measures = {"lit": int}  # noqa: RUF012

        def grade(self, position, **options):
            return {"lit": position.row.count("O")}

    check(build(Counted, fewest=(2, 3)))
    assert build(Counted, fewest=(2, 3), by="lit")["lit"].is_monotonic_increasing


def test_another_grade_takes_the_place_of_the_chance():
    campaign = build(blockgrid, fewest=(3, 5), by="winning_first_moves")
    check(campaign, falling="winning_first_moves")
    assert campaign["winning_first_moves"].nunique() > 2
    rising = build(kanoodle, fewest=(2, 4), by="winning_first_moves")
    assert rising["winning_first_moves"].tolist() == [2] * 4 + [3] * 4 + [4] * 4


@pytest.mark.parametrize(
    ("game", "name", "given", "used"),
    [
        (match3, "blocks", (9, 11), {9, 10, 11}),
        (match3, "blocks", np.array([9, 12]), {9, 12}),
        (match3, "colors", {2, 3}, {2, 3}),
        (match3, "size", [6, 6], {(6, 6)}),
        (match3, "size", [(6, 6), (5, 7)], {(6, 6), (5, 7)}),
        (match3, "vertical", [False, True], {False, True}),
        (blockgrid, "shapes", ["all", "straight"], {"all", "straight"}),
        (blockgrid, "pieces", [2, 3], {2, 3}),
        (kanoodle, "outline", (5, 11), None),
        (blockgrid, "shapes", ["##", "###", "#/#"], None),
    ],
)
def test_a_list_is_a_choice_unless_it_is_one_value(game, name, given, used):
    campaign = build(game, fewest=(2, 3), levels=6, **{name: given})
    assert len(campaign) == 18
    if used:
        assert set(campaign[name]) == used
    elif name in campaign:
        assert campaign[name].nunique() == 1


def test_rows_may_be_chosen_apart_from_columns():
    assert set(build(match3, fewest=2, rows=[4, 5], columns=7)["size"]) == {(4, 7), (5, 7)}


def test_the_move_limit_is_each_levels_length_unless_it_is_given():
    tight = build(match3, fewest=(2, 3))
    assert list(tight["max_moves"]) == list(tight["fewest"])
    loose = build(match3, max_moves=4, blocks=9)
    check(loose)
    assert (set(loose["max_moves"]), loose["fewest"].max()) == ({4}, 4)
    assert "max_moves" not in build(match3, fewest=2, max_moves=None)


def test_a_seed_gives_one_campaign_in_any_process():
    call = "pw.build_campaign(game, chapters=2, levels=2, fewest=(2, 3), progress=False)"
    code = f"import puzzlewidgets as pw\nfor game in pw._GAME_NAMES: print(*{call}.id.str[-4:])"
    for hashes in "1", "2":
        environment = os.environ | {"PYTHONHASHSEED": hashes}
        printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
        assert printed.splitlines() == [
            "8fbb ddf2 88c3 f38e",
            "3a2b 2d36 3260 e87b",
            "23ff ab8f 093f f004",
        ]
    assert not build(match3, fewest=2, seed=1).equals(build(match3, fewest=2))


def test_excluded_puzzles_are_not_used():
    first = build(match3, fewest=2)
    assert set(first["id"]).isdisjoint(build(match3, fewest=2, exclude=first)["id"])


def test_a_kanoodle_start_on_anothers_solution_in_another_order_is_too_alike():
    result = kanoodle.solve(kanoodle.generate(pieces_left=4, seed=1))
    later = result.start.play(result.moves[3]).play(result.moves[1])
    mirrored = kanoodle.solve(kanoodle.parse(later.rows[::-1]))
    game = kanoodle.GAME
    pair = tuple(Candidate(game, x, {}, game.canonical(x.start)) for x in (result, mirrored))
    assert list(too_alike(pair)) == [pair]


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
def test_it_survives_a_file(tmp_path, ending):
    campaign = build(kanoodle, fewest=(2, 3))
    for table in campaign, build(kanoodle, keep=campaign[1:]), build(kanoodle, keep=[], fewest=2):
        pw.save(table, tmp_path / f"campaign.{ending}")
        assert pw.load(tmp_path / f"campaign.{ending}").equals(table)


# What cannot be had


def test_a_short_campaign_names_its_gaps_and_what_would_help():
    with pytest.warns(UserWarning, match="only 1 of 12") as caught:
        campaign = build(match3, blocks=3, colors=1, size=(1, 5), fewest=(2, 3))
    message = str(caught[0].message)
    assert "chapter 1 has 1 of 4, and chapters 2 to 3 are empty. No level needs 3 moves." in message
    assert "The longest needed 2. Allow other values of blocks, colors or size" in message
    assert campaign[["chapter", "number", "fewest"]].to_numpy().tolist() == [[1, 1, 2]]


def test_a_length_that_cannot_be_made_is_named_though_the_campaign_is_full(own):
    with pytest.warns(UserWarning, match="^No level needs .*to 10 moves.* values of lamps"):
        assert len(build(own.Lights, lamps=7, fewest=(1, 10))) == 12


def test_too_little_effort_is_named(own):
    with pytest.warns(UserWarning, match="more than 3 positions. Raise effort"):
        assert build(own.Lights, lamps=8, fewest=3, effort=3).empty


def test_a_time_limit_gives_an_empty_table_with_the_columns():
    with pytest.warns(UserWarning, match="only 0 of 12.*time limit of 0 s.*Raise time_limit"):
        campaign = build(match3, time_limit=0)
    assert {"chapter", "number", "random_win_chance"} <= set(campaign.columns)


@pytest.mark.parametrize("how", ["cancelled", "Interrupted"])
def test_stopping_early_gives_a_campaign_of_what_was_found(how):
    cancel, calls = Event(), []

    def progress(expanded):
        calls.append(expanded)
        if len(calls) == 800 and how == "Interrupted":
            raise KeyboardInterrupt
        if len(calls) == 800:
            cancel.set()

    with pytest.warns(UserWarning, match=f"{how}.*found by then"):
        campaign = build(blockgrid, levels=100, progress=progress, cancel=cancel)
    assert 0 < len(campaign) < 300
    assert campaign["random_win_chance"].is_monotonic_decreasing
    assert calls == sorted(calls)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"blocks": 5, "colors": 3}, "3 colors need at least 9 blocks"),
        ({"blocks": []}, "blocks must list 1 to 1,000 values"),
        ({"blocks": (12, 9)}, "blocks must list"),
        ({"blocks": range(10**9)}, "blocks must list"),
        ({"colours": 3}, "no parameter 'colours'"),
        ({"run": [3, 9]}, "run must be a whole number from 3 to 5"),
        ({"fewest": (6, 2)}, "the lowest and the highest"),
        ({"fewest": [2, 4, 6]}, "the lowest and the highest"),
        ({"fewest": (2, 6), "max_moves": 4}, "need max_moves=6 or more"),
        ({"by": "fun"}, "by must be one of fewest, shortest_solutions"),
        ({"chapters": 0}, "chapters must be a whole number"),
        ({"chapters": 100, "levels": 100}, "can have 1,000 levels"),
        ({"keep": [blockgrid.parse("##./.../... #")]}, "keep has a puzzle of blockgrid"),
    ],
)
def test_a_bad_call_names_its_cause(options, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        build(match3, **options)


def test_a_listed_value_that_can_never_work_is_refused():
    with pytest.raises(ValueError, match="4×4 or more"):
        build(blockgrid, size=[(6, 6), (2, 2)])


def test_a_small_kit_gets_short_levels():
    kit = {"A": "##/#.", "B": "###/#..", "C": "##/##", "D": "##", "E": "###"}
    campaign = build(kanoodle, kit=kit, chapters=3, levels=1)
    assert list(campaign["fewest"]) == [1, 2, 3]
