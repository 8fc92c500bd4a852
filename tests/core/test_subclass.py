"""Whatever passes a position through its text refuses a subclass whose rules that would lose."""

from dataclasses import fields

import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from tests.match3.boards import Wrapping
from tests.widgets.hands import press, screen

WRAPPING = Wrapping(("R", "R", "", "", "R"), 1)
LOST = "is a Wrapping, but its text reads back as a Board"


@pytest.mark.parametrize(
    "call",
    [
        lambda _: pw.Explorer(WRAPPING),
        lambda _: pw.Player(WRAPPING, edit=True),
        lambda _: pw.tabulate([match3.parse("RR.R"), WRAPPING]),
        lambda _: pw.tabulate([WRAPPING], vertical=True),
        lambda folder: pw.save([WRAPPING], folder / "a.csv"),
        lambda folder: pw.save([WRAPPING], folder / "a.pdf"),
        lambda folder: pw.export_experiment([WRAPPING], folder),
    ],
)
def test_other_rules_are_refused(tmp_path, call):
    with pytest.raises(ValueError, match=LOST):
        call(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_an_explorer_keeps_its_puzzle_when_it_refuses_another():
    explorer = pw.Explorer(match3.parse("RR.R"))
    with pytest.raises(ValueError, match=LOST):
        explorer.load(WRAPPING)
    assert str(explorer.position) == "RR.R"
    explorer.close()


def test_a_players_edit_button_says_why_it_cannot():
    player = pw.Player(WRAPPING)
    press(player, "edit")
    assert LOST in screen(player)["caption"]
    assert (player.editor, player.position) == (None, WRAPPING)
    player.close()


def test_so_is_a_position_that_only_its_own_rules_allow():
    with pytest.raises(ValueError, match=LOST):
        pw.tabulate([Wrapping(("R", "R", "R"), 1)])


@pytest.mark.parametrize("game", [kanoodle, blockgrid])
def test_in_every_game(game):
    start = game.GAME.sample(seed=0)
    stuck = type("Stuck", (type(start),), {"moves": lambda self: []})
    with pytest.raises(ValueError, match="is a Stuck"):
        pw.tabulate([stuck(**{f.name: getattr(start, f.name) for f in fields(start) if f.init})])


def test_a_subclass_that_plays_the_same_is_taken():
    class Worded(match3.Board):
        def instructions(self):
            return "Clear it."

    table = pw.tabulate([Worded(("R", "R", "", "R"), 1)])
    assert (list(table["fewest"]), pw.verify(table)) == ([1], [])
