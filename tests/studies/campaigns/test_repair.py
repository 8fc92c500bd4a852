from itertools import combinations, pairwise, permutations

import pandas as pd
import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.blockgrid.campaign import FILE
from tests.studies.campaigns.checks import build, check, keys_near

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture(scope="module")
def campaign():
    return build(match3, fewest=(2, 4), blocks=range(9, 13), colors=3, size=(7, 7))


def repair(campaign, **options):
    return pw.build_campaign(campaign["game"].iloc[0], keep=campaign, progress=False, **options)


def most_that_fit(game, results):
    """By trying every subset: how many of these are in order, with no two too alike."""
    chances = {result: game.grade(result.start).random_win_chance for result in results}
    near = {result: keys_near(result.start, result.solution) for result in results}
    keys = {result: game.GAME.canonical(result.start) for result in results}
    ranked = sorted(results, key=lambda result: (result.fewest, -chances[result]))
    for count in range(len(ranked), 0, -1):
        for some in combinations(ranked, count):
            in_order = all(chances[a] >= chances[b] for a, b in pairwise(some))
            if in_order and not any(keys[a] in near[b] for a, b in permutations(some, 2)):
                return count
    return 0


def test_with_no_change_it_is_the_same_campaign(campaign):
    again = repair(campaign.sample(frac=1, random_state=1))
    assert list(again["former_id"]) == list(campaign["id"])
    assert again.drop(columns=["former_id", "expanded"]).equals(campaign.drop(columns="expanded"))


@pytest.mark.parametrize(("game", "rule"), [(match3, {"vertical": True}), (blockgrid, {"hand": 1})])
def test_a_changed_rule_keeps_as_many_levels_as_the_order_allows(game, rule):
    towers = {"stack_probability": 0.9} if game is match3 else {}  # which vertical swaps shorten
    before = build(game, fewest=(2, 4), **towers)
    after = repair(before, **rule)
    check(after)
    starts = {row.id: game.parse(row.puzzle, **rule) for row in before.itertuples()}
    fitting = [x for x in map(game.solve, starts.values()) if x.fewest in (2, 3, 4)]
    kept = after.dropna(subset="former_id")
    assert 0 < len(kept) == most_that_fit(game, fitting) < 12
    assert list(kept["puzzle"]) == [str(starts[former]) for former in kept["former_id"]]
    ((name, value),) = rule.items()
    assert set(after[name]) == {value}


def test_a_level_that_is_left_out_is_replaced_by_one_like_the_rest(campaign):
    mended = repair(campaign.drop(index=5).assign(note=lambda table: "see " + table["id"]))
    check(mended)
    assert campaign["id"][5] not in set(mended["id"])
    (new,) = mended[mended["former_id"].isna()].itertuples()
    assert (new.fewest, new.colors, new.size) == (3, 3, (7, 7))
    kept = mended.dropna(subset="former_id")
    assert list(kept["note"]) == list("see " + kept["id"])


def test_the_rules_the_limit_and_the_order_carry_over():
    first = build(match3, fewest=(2, 3), vertical=True, max_moves=4, by="winning_first_moves")
    mended = repair(first.drop(index=[2, 7]))
    check(mended, falling="winning_first_moves")
    assert mended["former_id"].count() == 10
    assert (set(mended["vertical"]), set(mended["max_moves"])) == ({True}, {4})
    assert set(repair(mended, vertical=False)["vertical"]) == {False}


def test_a_named_parameter_drops_the_levels_that_disagree(campaign):
    smaller = repair(campaign, blocks=[9, 10])
    assert set(smaller["blocks"]) <= {9, 10}
    assert set(smaller["former_id"].dropna()) == set(campaign["id"][campaign["blocks"] < 11])
    assert repair(campaign, columns=8)["former_id"].isna().all()


def test_it_can_grow_and_shrink(campaign):
    longer = repair(campaign, chapters=4, fewest=(2, 5))
    check(longer, chapters=4)
    assert (longer["former_id"].count(), longer["fewest"].max()) == (12, 5)
    shorter = repair(campaign, levels=2)
    check(shorter, levels=2)
    assert shorter["former_id"].notna().all()
    with pytest.warns(UserWarning, match="No level needs 5 moves.*raise chapters or levels"):
        repair(campaign, fewest=(2, 5))


def test_of_two_kept_levels_that_are_too_alike_one_goes():
    result = match3.solve(match3.generate(min_moves=3, max_moves=3, seed=1))
    mirrored = match3.parse([row[::-1] for row in str(result.start).split("/")])
    mended = build(match3, keep=[*result.positions[:2], mirrored], fewest=(2, 4))
    check(mended)
    assert mended["former_id"].count() == 1


def test_a_rule_that_makes_every_level_illegal_gives_new_ones():
    mended = repair(build(kanoodle, fewest=2, chapters=1, levels=3), kit="pentominoes")
    check(mended, chapters=1, levels=3)
    assert mended["former_id"].isna().all()


def test_a_rule_of_ones_own_game_is_read_from_its_text(own):
    ring = repair(build(own.RingLights, fewest=(2, 3), lamps=range(6, 10)), ring=True)
    check(ring)
    assert ring["former_id"].notna().any()
    assert repair(ring[1:])["puzzle"].str.endswith("ring=true").all()


def test_blockgrids_own_campaign_can_be_repaired():
    mended = repair(pw.load(FILE), hand=2, fewest=(3, 6), candidates=3)
    check(mended, chapters=6, levels=20)
    assert mended["former_id"].dropna().str.startswith("chapter").sum() > 30


def test_it_says_what_it_dropped_and_a_typed_level_is_no_model_for_new_ones(campaign, capsys):
    typed = pd.DataFrame({"game": "match3", "puzzle": ["RR.R", "RB.R"], "chapter": 1})
    edited = pd.concat([campaign[2:], typed.assign(number=[1, 2])])
    mended = pw.build_campaign(match3, keep=edited)
    assert capsys.readouterr().out.splitlines()[-3:] == [
        "Kept 10 of 12 levels, and added 2.",
        "Dropped as too short: 1-1.",
        "Dropped as too long, or impossible: 1-2.",
    ]
    assert set(mended["size"]) == {(7, 7)}


def test_a_slip_in_the_numbering_is_refused(campaign):
    with pytest.raises(ValueError, match=r"number must be a whole number.* has 2\.5"):
        repair(campaign.assign(number=campaign["number"].replace(2, 2.5)))


def test_levels_that_a_limit_leaves_unchecked_are_named(campaign):
    with pytest.warns(UserWarning, match="3-4 could not be checked.*memory limit"):
        repair(campaign, memory_limit=1000, patience=1)


def test_headings_in_capitals_and_numbers_from_zero_give_the_same_shape(campaign):
    typed = campaign.assign(chapter=campaign["chapter"] - 1, number=campaign["number"] - 1)
    again = repair(typed.rename(columns={"chapter": "Chapter", "number": "NUMBER "}))
    assert again.equals(repair(campaign))
