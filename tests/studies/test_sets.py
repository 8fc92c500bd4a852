import pytest
from pandas.testing import assert_frame_equal

import puzzlewidgets as pw
from puzzlewidgets import match3


def build(order, **options):
    return pw.build_set(match3, order, progress=False, **options)


def keys(table):
    return {match3.GAME.canonical(match3.parse(text)) for text in table["puzzle"]}


@pytest.fixture(scope="module")
def sixty():
    return build({2: 15, 3: 24, 4: 21})


def test_a_set_is_as_ordered(sixty):
    assert sixty["fewest"].value_counts().to_dict() == {2: 15, 3: 24, 4: 21}
    assert len(keys(sixty)) == 60
    assert pw.verify(sixty) == []
    assert_frame_equal(build({2: 15, 3: 24, 4: 21}), sixty)


def test_bands_and_single_solutions():
    table = build({(0, 0.01): 4, (0.01, 1): 3}, by="random_win_chance", single_solution=True)
    assert list(table["random_win_chance"] <= 0.01) == [True] * 4 + [False] * 3
    assert list(table["band"].unique()) == ["0 to 0.01", "0.01 to 1"]
    assert set(table["shortest_solutions"]) == {1}


def test_used_puzzles_do_not_return_in_disguise():
    small = {"blocks": 6, "colors": 2, "size": (5, 5)}
    used = build({2: 10}, **small)
    disguised = [
        match3.parse("/".join(row[::-1] + "." for row in text.replace("R", "Y").split("/")))
        for text in used["puzzle"]
    ]
    assert not keys(used) & keys(build({2: 10}, exclude=disguised, **small))


def test_a_short_order_says_so_and_returns_what_it_found():
    with pytest.warns(UserWarning, match=r"fewest 1: \d+ of 500"):
        table = build({1: 500}, blocks=6, colors=2, size=(3, 3), patience=100)
    assert 0 < len(table) == len(keys(table)) < 500


def test_forms_are_matched(sixty):
    match = pw.compare_forms(pw.split_forms(sixty, forms=3))
    assert (
        match[["puzzles", "length 2", "length 3", "length 4"]].to_numpy().tolist()
        == [[20, 5, 8, 7]] * 3
    )
    means = match["mean random_win_chance"]
    assert means.max() - means.min() < 0.05 * sixty["random_win_chance"].std()


def test_challenges_are_not_matched_on_their_one_solution():
    forms = pw.split_forms(pw.build_set(pw.kanoodle, {6: 6}, progress=False), forms=2)
    assert "mean expanded" in pw.compare_forms(forms)


def test_uneven_forms_keep_every_puzzle(sixty):
    with pytest.warns(UserWarning, match="do not divide"):
        assert list(pw.split_forms(sixty, forms=4)["form"].value_counts()) == [15] * 4


def test_the_browser_shows_the_row_that_is_picked(sixty):
    browser = pw.SetBrowser(sixty)
    browser.picker.index = 59
    assert (str(browser.position), browser.result.solution) == tuple(
        sixty.loc[59, ["puzzle", "solution"]]
    )
    assert browser.stepper.frames[-1].settled.solved


@pytest.mark.parametrize(
    ("column", "value", "fault"),
    [
        ("fewest", 1, "fewest is stored as 1"),
        ("status", "impossible", "stored as impossible"),
        ("solution", "r0c0-left", "stored solution fails"),
        ("winning_first_moves", 99, "winning_first_moves is stored as 99"),
        ("max_moves", 1, "Impossible within 1 move"),
    ],
)
def test_verify_finds_each_kind_of_mismatch(sixty, column, value, fault):
    table = sixty.head(3).copy()
    table.loc[1, column] = value
    faults = pw.verify(table)
    assert any(fault in line for line in faults)
    assert all(line.startswith(table.loc[1, "id"]) for line in faults)
