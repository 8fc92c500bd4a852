import pytest
from ipywidgets.widgets.widget import _instances

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, match3
from puzzlewidgets.blockgrid.campaign import FILE
from tests.widgets.hands import make, press

BOARDS = [match3.parse(text) for text in ("RR.R", "R.R.R", "B..BB")]


@pytest.fixture
def campaign():
    """Out of order, with a gap, and with chapters of unequal length."""
    return pw.tabulate(BOARDS).assign(chapter=[1, 3, 1], number=[1, 1, 2])


def pick(player, level):
    player.campaign._handle_custom_msg({"level": level}, [])


def recall(player, kept):
    player.campaign.bookmark._handle_custom_msg({"kept": kept}, [])


def win(player):
    for move in player.result.moves:
        make(player, move)


def test_a_win_is_ticked_and_next_follows_the_levels(campaign):
    player = pw.Player(campaign)
    assert player.campaign.levels == [(1, 1), (1, 2), (3, 1)]
    win(player)
    press(player, "next")
    assert (player.campaign.won, player.campaign.level) == ([(1, 1)], (1, 2))
    assert player.play_area.counter.startswith("Chapter 1, puzzle 2. Moves: 0")
    for _ in range(2):
        press(player, "next")
        assert player.position == BOARDS[1]
    player.go_to(2)  # which counts rows, as for any table
    assert player.position == BOARDS[2]


def test_an_edited_level_earns_no_tick_and_the_grid_brings_it_back(campaign):
    player = pw.Player(campaign)
    player.edit(match3.parse("G.GG"))
    player._edited(player.editor.position)
    win(player)
    assert (player.position.solved, player.campaign.won) == (True, [])
    pick(player, [1, 1])
    assert player.position == BOARDS[0]


@pytest.mark.parametrize(
    ("kept", "position"),
    [
        ({"level": [3, 1], "moves": "r0c0-right"}, ".RR.R"),
        ({"level": [3, 1], "moves": "nonsense"}, "R.R.R"),
        ({"level": [2, 1]}, "RR.R"),
        (None, "RR.R"),
    ],
)
def test_it_goes_on_where_the_browser_says(campaign, kept, position):
    player = pw.Player(campaign)
    recall(player, kept)
    assert str(player.position) == position


def test_a_program_that_opens_a_level_is_not_overruled(campaign):
    player = pw.Player(campaign)
    player.go_to(2)
    recall(player, {"level": [3, 1], "moves": ""})
    assert player.position == BOARDS[2]


def test_each_campaign_has_its_own_progress_and_blockgrids_is_the_explorers(campaign):
    def name(table):
        return pw.Player(table, assist=False).campaign.name

    assert name(campaign) == name(campaign[::-1]) != name(campaign.assign(number=[2, 1, 1]))
    own = pw.load(FILE)
    assert name(own) == name(own[20:40]) == pw.Explorer(blockgrid).campaign.name == "blockgrid.done"
    assert name(own.assign(puzzle=own["puzzle"] + " hand=2")) != "blockgrid.done"


def test_other_uses_of_those_columns_give_a_plain_player(campaign):
    assert pw.Player(campaign.drop(columns="chapter")).campaign is None
    with pytest.warns(UserWarning, match="without chapters.*chapter must be a whole number"):
        player = pw.Player(campaign.assign(chapter="Forest"))
    assert player.campaign is None
    assert player.play_area.counter.startswith("Puzzle 1 of 3")


def test_loading_adds_and_removes_the_grid_and_leaks_nothing(campaign):
    before = set(_instances)
    player = pw.Player(BOARDS[0])
    for _ in range(2):
        player.load(campaign)
        press(player, "solution")
        assert player.solutions in player.children[0].children
    player.load(BOARDS[1])
    assert (player.campaign, player.children[1]) == (None, player.play_area)
    win(player)
    assert player.position.solved
    player.load(campaign)
    player.close()
    assert set(_instances) <= before
