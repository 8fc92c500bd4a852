import json

import nbformat
import pytest

from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core.frames import follow, opening
from puzzlewidgets.core.project_files import ROOT
from puzzlewidgets.widgets.app import App
from puzzlewidgets.widgets.explorer.state import ENTER, PLAY
from tests.cases import THREE_MOVES
from tests.widgets.hands import make, paste, press

GAMES = [match3, kanoodle, blockgrid]


def recall(bookmark, kept):
    bookmark._handle_custom_msg({"kept": json.loads(json.dumps(kept))}, [])


def visit(game, kept=None, **keywords):
    """The game's explorer, in a browser that has kept this."""
    (explorer,) = App({game: keywords}).tabs.children[0].children
    explorer.worker.wait()
    recall(explorer.bookmark, kept)
    explorer.worker.wait()
    return explorer


def reload(explorer, game):
    return visit(game, explorer.bookmark.value)


def first_code(notebook):
    """The names that a notebook's first code cell defines."""
    source = nbformat.read(ROOT / "notebooks" / notebook, 4).cells[1].source
    names = {}
    exec(source.replace("\nApp(", "\napp = App("), names)
    return names


def test_the_opening_puzzles_fill_the_grid_and_end_in_a_cascade():
    settings = first_code("app.ipynb")["app"]._games[0][1]
    results = [visit(match3, **settings | {"seeds": [seed]}).result for seed in settings["seeds"]]
    for result in first_code("01_explore.ipynb")["explorer"].result, *results:
        rows, columns = result.start.size
        assert len(result.start.scene().cells) > 0.75 * rows * columns
        assert all(result.start.stacks)
        last_move = follow(opening(result.positions[-2]), result.moves[-1])
        clears = [x for x in last_move if any(mark.kind == "clear" for mark in x.scene.marks)]
        assert len(clears) >= 5


def test_a_game_opens_on_play_past_any_impossible_shake():
    seed = next(x for x in range(40) if not kanoodle.solve(kanoodle.shake(seed=x)).moves)
    explorer = visit(kanoodle, seeds=[seed])
    assert (explorer.tabs.selected_index, explorer.player.status.kind) == (PLAY, "solved")
    assert explorer.position == kanoodle.shake(seed=explorer.controls.seed.value)

    explorer.controls.seed.value = seed
    assert explorer.result.status == "impossible"
    assert reload(explorer, kanoodle).result.status == "solved"


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        (match3, {"blocks": 9, "max_moves": 3}),
        (kanoodle, {"pieces_left": 4}),
        (blockgrid, {"pieces": 4}),
    ],
)
def test_a_game_in_progress_comes_back_and_a_won_one_gives_way(game, settings):
    before = visit(game, **settings)
    first, *rest = before.result.moves
    make(before.player, first)
    after = reload(reload(before, game), game)
    assert (after.position, after.player.position) == (before.position, before.player.position)
    assert after.controls.values == before.controls.values
    assert after.notice.lines == []
    for move in rest:
        make(after.player, move)
    following = reload(after, game)
    assert following.controls.seed.value == before.controls.seed.value + 1
    assert (following.player.status.kind, following.player.run.line) == ("solved", ())


def test_an_own_puzzle_comes_back_even_if_it_is_impossible():
    before = visit(match3)
    paste(before, f"{THREE_MOVES} vertical=true")
    before.controls.inputs["max_moves"].value = 1
    assert before.result.status == "impossible"
    after = reload(before, match3)
    assert (after.position, after.result.max_moves) == (before.position, 1)
    assert after.notice.lines[0].text == "This is your own puzzle."


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("left_open", [True, False])
def test_a_drawing_comes_back(game, left_open):
    before = visit(game)
    before.tabs.selected_index = ENTER
    if game is kanoodle:
        paste(before, str(kanoodle.shake(pieces=5, seed=1)))
    else:
        brush = next(iter(before.game.brushes))
        press(before.editor, "gesture", spots=[(0, 0), (0, 1)], brush=brush)
    if not left_open:
        press(before.editor, "back")
    after = reload(reload(before, game), game)
    assert after.tabs.selected_index == (ENTER if left_open else PLAY)
    after.tabs.selected_index = ENTER
    assert after.editor.drawing_text == before.editor.drawing_text != ""


@pytest.mark.parametrize("campaign_first", [True, False])
def test_the_campaign_waits_behind_a_generated_puzzle(campaign_first):
    before = visit(blockgrid, pieces=4)
    level = blockgrid.chapters()[1][2]
    move = level.moves()[0]
    (after,) = App({blockgrid: {}}).tabs.children[0].children
    kept = [
        (after.bookmark, before.bookmark.value),
        (after.campaign.bookmark, {"level": [2, 3], "moves": str(move)}),
    ]
    for bookmark, value in reversed(kept) if campaign_first else kept:
        recall(bookmark, value)
        after.worker.wait()
    assert after.position == before.position
    after.controls.inputs["mode"].value = "campaign"
    assert after.position == level
    assert after.player.position == level.play(move)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "kept",
    [
        "text",
        {"puzzle": 3, "settings": [], "seed": "x", "drawing": None},
        {"puzzle": "<b>", "moves": "?", "drawing": "<b>"},
    ],
)
def test_a_browser_may_have_kept_anything(game, kept):
    explorer = visit(game, kept)
    assert explorer.player.status.kind == "solved"
    explorer.tabs.selected_index = ENTER
    assert explorer.editor.drawing_text == ""


def test_what_a_browser_has_stored_opens_whole():
    settings = {"mode": "any", "rows": 3, "columns": 5, "colors": 1, "blocks": 3, "max_moves": 3}
    stored = {
        "settings": settings,
        "seed": 7,
        "puzzle": "...../...../R.R.R",
        "own": True,
        "moves": "r2c0-right",
        "won": False,
        "drawing": "B..../...../.....",
        "editing": False,
        "solving": False,
    }
    explorer = visit(match3, stored)
    assert str(explorer.player.position) == "...../...../.RR.R"
    assert (explorer.result.max_moves, explorer.controls.seed.value) == (3, 7)
    explorer.tabs.selected_index = ENTER
    assert explorer.editor.drawing_text == stored["drawing"]


def test_settings_and_moves_that_no_longer_fit_are_left_out():
    settings = {"rows": 99, "mode": [], "gone": 1, "max_moves": 5}
    explorer = visit(match3, {"puzzle": THREE_MOVES, "settings": settings, "moves": "r9c9-up"})
    assert str(explorer.player.position) == THREE_MOVES
    assert (explorer.controls.values["rows"], explorer.result.max_moves) == (8, 5)
