import base64

import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from tests.cases import ENDLESS, THREE_MOVES


@pytest.fixture
def explorer():
    widget = pw.Explorer(match3)
    yield widget
    widget.close()


def move(explorer, **values):
    for name, value in values.items():
        explorer.controls.inputs[name].value = value


def test_it_starts_solved(explorer):
    assert explorer.result.fewest == 4
    assert explorer.position == match3.generate(min_moves=4, max_moves=4, seed=1)
    assert explorer.status.text.startswith("Solved in 4 moves, ")
    assert explorer.text.value == str(explorer.position)


def test_sliders_keep_each_other_possible(explorer):
    def counts():
        return explorer.controls.settings["colors"], explorer.controls.settings["blocks"]

    move(explorer, colors=6)
    assert counts() == (6, 18)
    move(explorer, blocks=13)
    assert counts() == (4, 13)
    move(explorer, rows=3, columns=3)
    assert counts() == (3, 9)
    move(explorer, colors=12, blocks=60)
    assert counts() == (3, 9)


def test_any_board_meets_impossible_ones(explorer):
    move(explorer, mode="any")
    seen = set()
    for _ in range(20):
        explorer.controls.deal.click()
        assert explorer.result.status == explorer.status.kind
        seen.add(explorer.status.kind)
    assert seen == {"solved", "impossible"}


def test_only_the_newest_result_appears(explorer):
    move(explorer, max_moves=10)
    explorer.load(ENDLESS)
    shown = []
    explorer.text.observe(lambda change: shown.append(change.new), "value")
    explorer.load(THREE_MOVES)
    assert explorer.result.fewest == 3
    assert shown == [THREE_MOVES]


def test_a_pasted_puzzle_is_solved_again_when_the_limit_changes(explorer):
    explorer.load("R...R...R")
    assert explorer.result.status == "impossible"
    move(explorer, max_moves=6)
    assert (str(explorer.position), explorer.result.fewest) == ("R...R...R", 6)


def test_bad_text_leaves_the_puzzle_and_names_the_cause(explorer):
    before = explorer.position
    explorer.load(".R./R..")
    assert explorer.position == before
    assert (explorer.status.kind, "floating" in explorer.status.text) == ("error", True)


def test_clashing_settings_reach_the_status_line():
    explorer = pw.Explorer(match3, colors=4, blocks=10)
    assert explorer.result is None
    assert "4 colors need at least 12 blocks" in explorer.status.text
    assert pw.Explorer(match3, colors=5, size=(6, 7)).position.size == (6, 7)


def test_no_argument_is_ignored():
    assert pw.Explorer(blockgrid, pieces=6).position == blockgrid.generate(pieces=6, seed=1)
    assert len(pw.Explorer(kanoodle, pieces_left=4).position.unused) == 4
    assert str(pw.Explorer(match3.parse("RR.R")).position) == "RR.R"
    with pytest.raises(ValueError, match="pieces would have no effect"):
        pw.Explorer(blockgrid, chapter=2, pieces=6)


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="no control 'colours'"):
        pw.Explorer(match3, colours=3)
    with pytest.raises(ValueError, match="blocks must be a whole number"):
        pw.Explorer(match3, blocks=7.5)
    with pytest.raises(TypeError, match="takes a result"):
        pw.Stepper(match3.parse(THREE_MOVES))


def test_a_picture_stands_in_where_widgets_cannot_run(explorer):
    for widget in explorer, pw.Stepper(explorer.result):
        data, _ = widget._repr_mimebundle_()
        assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
        assert "application/vnd.jupyter.widget-view+json" in data
