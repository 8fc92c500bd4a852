import base64
import threading

import numpy
import pytest
import traitlets
from ipywidgets.widgets.widget import _instances

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import Budget, NotFound
from puzzlewidgets.play import deal
from puzzlewidgets.widgets import worker
from puzzlewidgets.widgets.explorer.state import ENTER, PLAY, SOLUTION
from tests.cases import ENDLESS, THREE_MOVES
from tests.widgets.hands import accept, make, paste, press

SIX_MOVES = "R...R...R"


@pytest.fixture
def explorer(monkeypatch):
    monkeypatch.setattr(deal, "PATIENCE", 60)  # so that a slow machine gets the same puzzles
    widget = pw.Explorer(match3)
    assert widget.result
    yield widget
    widget.close()


def move(widget, **values):
    for name, value in values.items():
        widget.controls.inputs[name].value = value


def test_it_starts_solved(explorer):
    assert explorer.result.fewest == 4
    assert explorer.position == match3.generate(min_moves=4, max_moves=4, seed=1)
    assert explorer.status.text.startswith("Solved in 4 moves. Searched ")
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


@pytest.mark.parametrize("play", [False, True])
def test_an_impossible_shake_offers_the_next_that_can_be_won(play):
    wins = [bool(kanoodle.solve(kanoodle.shake(pieces=3, seed=seed)).moves) for seed in range(40)]
    seed = next(seed for seed in range(39) if not wins[seed] and not wins[seed + 1])
    explorer = pw.Explorer(kanoodle, pieces=3, seed=seed, play=play)
    impossible = explorer.position
    view = explorer.player if play else explorer
    accept(view, "Try another")
    next_win = wins.index(True, seed)
    assert explorer.position == kanoodle.shake(pieces=3, seed=next_win)
    assert (explorer.controls.seed.value, view.status.offers) == (next_win, {})
    paste(explorer, str(impossible))  # the user's own puzzle is no shake
    assert (view.status.kind, view.status.offers) == ("impossible", {})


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
    explorer.tabs.selected_index = PLAY
    assert (explorer.status.kind, explorer.text.error) == ("solved", "")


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


def open_tab(explorer, tab):
    explorer.worker.wait()
    explorer.tabs.selected_index = tab
    explorer.worker.wait()


def remarks(explorer):
    explorer.worker.wait()
    return " ".join(x for *parts, quiet in explorer.notice.lines for x in parts if x and not quiet)


# Pasting


def test_a_paste_is_solved_and_the_controls_match_it(explorer):
    paste(explorer, SIX_MOVES)
    assert (explorer.result.fewest, explorer.result.max_moves) == (6, 6)
    shown = {"rows": 1, "columns": 9, "blocks": 3, "colors": 1, "max_moves": 6}
    assert shown.items() <= explorer.controls.settings.items()
    assert remarks(explorer) == (
        "Pasting drops the old move limit. The new one is 6. This is your own puzzle."
    )
    move(explorer, max_moves=2)
    assert remarks(explorer) == "This is your own puzzle."
    move(explorer, columns=8)
    assert explorer.position.size == (3, 8)
    assert len(explorer.position.scene().cells) == explorer.controls.settings["blocks"] == 6


def test_load_keeps_the_limit_and_offers_to_look_further(explorer):
    explorer.load(SIX_MOVES)
    assert explorer.result.verdict == "Impossible within 4 moves"
    explorer.status.offers["Look further"]()
    assert explorer.result.fewest == explorer.controls.settings["max_moves"] == 6


@pytest.mark.parametrize("typed", [["R...", "R..R"], numpy.array([[1, 0, 0, 0], [1, 0, 0, 1]])])
def test_load_takes_what_parse_takes(explorer, typed):
    explorer.load(typed)
    assert str(explorer.position) == "R.../R..R"
    explorer.load(7)
    assert "but got int" in explorer.status.text


def test_a_parsers_warning_is_shown_until_the_next_puzzle():
    explorer, case = pw.Explorer(kanoodle), kanoodle.shake(pieces=1, seed=3)
    paste(explorer, "".join("Z" if x.isalpha() else x for x in str(case)))
    assert (explorer.position, "Z" in explorer.text.warning) == (case, True)
    explorer.controls.deal.click()
    assert explorer.text.warning == ""


def test_a_paste_during_a_games_own_warm_up_outlasts_a_change_of_limit(explorer, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(worker, "_WARM", set())
    monkeypatch.setattr(type(match3.GAME), "warm_up", lambda _: compiled.wait())
    explorer.load(SIX_MOVES)
    move(explorer, max_moves=7)
    compiled.set()
    assert (str(explorer.position), explorer.result.max_moves) == (SIX_MOVES, 7)


def test_a_replaced_paste_comes_back_only_when_asked(explorer):
    with explorer.worker.lock:  # no answer arrives in between
        explorer.load(SIX_MOVES)
        explorer.load(THREE_MOVES)
        move(explorer, blocks=9, max_moves=2)
    assert len(explorer.position.scene().cells) == 9
    for text in THREE_MOVES, SIX_MOVES, THREE_MOVES:
        explorer.notice.press("Back to your last puzzle")
        assert (str(explorer.position), explorer.result.status) == (text, "solved")


# Rules


def test_rules_reach_dealt_pasted_and_entered_puzzles(explorer):
    move(explorer, vertical=True)
    assert explorer.position.keywords()["vertical"]
    paste(explorer, "RR.RR run=4")
    assert explorer.controls.keywords.items() >= {"vertical": False, "run": 4}.items()
    move(explorer, run=3)
    assert str(explorer.position) == "RR.RR"
    open_tab(explorer, ENTER)
    move(explorer.editor, vertical=True)
    assert not explorer.controls.settings["vertical"]
    assert explorer.text.value == "RR.RR vertical=true"
    press(explorer.editor, "back")
    assert not explorer.controls.settings["vertical"]


def test_keywords_beyond_the_switches_options():
    kit = {"A": "##/#.", "B": "#./##"}
    explorer = pw.Explorer(kanoodle, kit=kit, outline=(2, 3), pieces=0)
    assert explorer.position == kanoodle.shake(kit=kit, outline=(2, 3), pieces=0)
    assert explorer.controls.inputs["kit"].label == "Your own"
    own = {"size": (6, 7), "shapes": ["##", "#/#"], "hand": 2}
    assert pw.Explorer(blockgrid, **own).position == blockgrid.generate(seed=1, **own)


def test_a_board_that_cannot_be_emptied_points_to_the_other_goal():
    explorer = pw.Explorer(blockgrid.parse("#../.../... #"))
    assert "another goal" in remarks(explorer)
    explorer.notice.press(explorer.notice.lines[0][1])
    assert explorer.position == blockgrid.parse("#../.../... #", goal="place")
    assert explorer.result.status == "solved"


# Hard settings


class Stubborn(type(match3.GAME)):
    """It finds a three-move board at once, and the one asked for only with seed 3."""

    solved = 0

    def solve(self, position, **options):
        self.solved += 1
        return super().solve(position, **options)

    def deal(self, settings, *, seed, **limits):
        budget = Budget(**limits)
        budget.tried(5, nearest=match3.solve(match3.parse(THREE_MOVES)))
        budget.tried(2)
        if seed != 3:
            raise NotFound("None fits.")
        budget.tried(nearest=(proof := match3.solve(match3.parse(SIX_MOVES))))
        return proof.start


@pytest.mark.parametrize("patience", [0, 60])
def test_the_nearest_puzzle_says_how_it_differs_and_the_hunt_can_go_on(monkeypatch, patience):
    monkeypatch.setattr(deal, "PATIENCE", patience)
    game = Stubborn()
    explorer = pw.Explorer(game, size=(5, 6), colors=2, blocks=7, max_moves=6, play=True)
    assert str(explorer.position) == THREE_MOVES
    assert remarks(explorer) == (
        "The nearest of 7 boards tried: Blocks 6, not 7; Moves 3, not 6. Keep looking"
    )
    explorer.notice.press("Keep looking")
    assert (explorer.result.fewest, explorer.controls.seed.value, remarks(explorer)) == (6, 3, "")
    assert game.solved == 0


def test_a_game_whose_deal_takes_only_the_four_limits_works():
    class Named(type(match3.GAME)):
        def deal(self, settings, *, seed, time_limit, memory_limit, cancel, progress):
            assert time_limit > 0  # a number, even with no limit
            return match3.parse(THREE_MOVES)

    explorer = pw.Explorer(Named(), time_limit=None)
    assert (str(explorer.position), explorer.status.kind) == (THREE_MOVES, "solved")


def test_a_game_that_reports_to_a_budget_gets_its_tries_and_its_nearest_shown(monkeypatch):
    class Reporting(type(match3.GAME)):
        def deal(self, settings, *, seed, **limits):
            Budget(**limits).tried(1, match3.solve(match3.parse(THREE_MOVES)))
            raise NotFound("None fits.")

    monkeypatch.setattr(worker, "QUIET", -1)
    explorer, lines = pw.Explorer(Reporting()), []
    assert str(explorer.position) == THREE_MOVES
    explorer.status.observe(lambda change: lines.append(change.new), "text")
    explorer.controls.deal.click()
    assert remarks(explorer).startswith("The nearest of 1 board tried")
    assert lines[0].startswith("Looking: 1 board tried, ")


def test_a_deal_that_runs_out_of_time_names_the_whole_limit():
    class Endless(type(match3.GAME)):
        def deal(self, settings, *, seed, **limits):
            if settings["blocks"] == 10:  # the puzzle that stands in
                return match3.parse(THREE_MOVES)
            if seed == 1:
                raise NotFound("None fits.")
            phase = Budget(**Budget(**limits).left)
            while True:
                phase.spend()

    def stopped(explorer):
        return explorer.result, explorer.status.kind, explorer.status.text

    explorer = pw.Explorer(Endless(), blocks=12, time_limit=0.0625)
    assert stopped(explorer) == (None, "unknown", "None fits.")
    accept(explorer, "Keep looking")
    assert stopped(explorer) == (None, "unknown", "The search reached its time limit of 0.0625 s.")


def test_with_no_puzzle_at_all_another_stays_dimmed():
    explorer = pw.Explorer(match3, colors=4, blocks=10)
    assert (explorer.position, "pw-unanswered" in explorer._dom_classes) == (None, True)
    assert explorer.stepper.position
    assert "Set Blocks to 12 or Colors to 3" in explorer.status.text
    move(explorer, blocks=12, max_moves=2)
    assert (explorer.result.fewest, "pw-unanswered" in explorer._dom_classes) == (2, False)


def test_a_count_that_runs_out_of_time_keeps_the_win(monkeypatch):
    def count(self, position, **limits):
        Budget(time_limit=0).spend()

    monkeypatch.setattr(type(kanoodle.GAME), "count", count)
    explorer = pw.Explorer(kanoodle, pieces=0)
    assert (explorer.result.fewest, explorer.status.kind) == (12, "solved")


# Tabs


def test_the_play_tab_follows_the_explorer_and_back(explorer):
    open_tab(explorer, PLAY)
    explorer.controls.deal.click()
    assert explorer.position == explorer.player.position
    make(explorer.player, explorer.result.moves[0])
    press(explorer.player, "edit")
    assert explorer.editor.position == explorer.position
    paste(explorer, THREE_MOVES)
    press(explorer.editor, "play")
    assert str(explorer.position) == str(explorer.player.position) == THREE_MOVES
    assert explorer.tabs.selected_index == PLAY


def test_sliders_lose_no_drawing(explorer):
    open_tab(explorer, ENTER)
    paste(explorer, THREE_MOVES)
    move(explorer.editor, max_moves=2)
    explorer.worker.wait()
    assert explorer.editor.status.text.startswith("Impossible within 2 moves")
    press(explorer.editor, "back")
    explorer.controls.deal.click()
    open_tab(explorer, ENTER)
    assert explorer.text.value == THREE_MOVES
    press(explorer.editor, "back")
    open_tab(explorer, PLAY)
    assert str(explorer.position) != THREE_MOVES
    press(explorer.player, "edit")
    press(explorer.editor, "undo")
    assert explorer.text.value == THREE_MOVES


def test_a_reopened_drawing_is_the_puzzle_on_the_play_tab(explorer):
    open_tab(explorer, ENTER)
    paste(explorer, THREE_MOVES)
    press(explorer.editor, "back")
    open_tab(explorer, ENTER)
    open_tab(explorer, PLAY)
    assert str(explorer.position) == str(explorer.player.position) == THREE_MOVES


def test_a_reopened_drawing_is_the_puzzle_after_a_new_one_too(explorer):
    open_tab(explorer, ENTER)
    paste(explorer, THREE_MOVES)
    press(explorer.editor, "play")
    explorer.controls.deal.click()
    open_tab(explorer, ENTER)
    open_tab(explorer, SOLUTION)
    assert str(explorer.position) == str(explorer.stepper.position) == THREE_MOVES


def test_an_empty_case_is_the_puzzle_only_if_the_user_emptied_it():
    explorer = pw.Explorer(kanoodle, play=True)
    dealt = explorer.position
    for tab in ENTER, PLAY, ENTER, PLAY:
        open_tab(explorer, tab)
        assert explorer.position == dealt
    press(explorer.player, "edit")
    press(explorer.editor, "clear")
    open_tab(explorer, PLAY)
    assert explorer.position == dealt.blank()


def test_the_editors_switches_keep_each_other_possible_and_leave_the_sliders_alone():
    explorer = pw.Explorer(kanoodle, outline="pyramid")
    before = explorer.controls.values
    open_tab(explorer, ENTER)
    move(explorer.editor, kit="pentominoes")
    explorer.worker.wait()
    assert explorer.editor.position == kanoodle.shake(pieces=0, kit="pentominoes")
    assert explorer.editor.controls.values == {"outline": "rectangle", "kit": "pentominoes"}
    assert explorer.controls.values == before


@pytest.mark.parametrize("game", [match3, kanoodle, blockgrid])
def test_closing_takes_the_editors_controls_too(game):
    before = set(_instances)
    explorer = pw.Explorer(game)
    open_tab(explorer, ENTER)
    explorer.close()
    assert set(_instances) <= before


def test_pieces_played_into_an_empty_case_are_a_start():
    explorer = pw.Explorer(kanoodle, pieces=0, outline="triangle", play=True)
    result = explorer.result
    make(explorer.player, result.moves[0])
    open_tab(explorer, SOLUTION)
    assert explorer.position == result.positions[1]
    move(explorer, pieces=0)
    open_tab(explorer, PLAY)
    make(explorer.player, result.moves[1])
    explorer.controls.deal.click()
    explorer.notice.press("Back to your last puzzle")
    assert explorer.position == result.start.play(result.moves[1])


def test_position_and_result_can_be_observed_and_linked(explorer):
    player, seen = pw.Player(match3.parse("RR.R")), []
    traitlets.dlink((explorer, "position"), (player, "position"))
    explorer.observe(lambda change: seen.append((change.new.fewest, explorer.position)), "result")
    explorer.position = board = match3.parse(THREE_MOVES)
    assert (explorer.result.start, player.position, seen) == (board, board, [(3, board)])


def test_it_stays_small_with_every_tab_open():
    before = set(_instances)
    explorer = pw.Explorer(match3, play=True)
    open_tab(explorer, ENTER)
    assert explorer.worker is explorer.player.worker is explorer.editor.worker
    assert len(set(_instances) - before) < 80
    explorer.close()
    assert set(_instances) <= before


# The campaign


def test_what_a_browser_kept_is_checked():
    level = blockgrid.chapters()[1][2]
    kept = {"level": [2, 3], "moves": str(first := level.moves()[0])}
    for value, position in [
        (kept, level.play(first)),
        (kept | {"moves": "nonsense"}, level),
        ({"level": [7, 1]}, blockgrid.chapters()[0][0]),
        ("text", blockgrid.chapters()[0][0]),
    ]:
        explorer = pw.Explorer(blockgrid, play=True)
        explorer.campaign.bookmark._handle_custom_msg({"kept": value}, [])
        assert explorer.result
        assert explorer.player.position == position
    explorer = pw.Explorer(blockgrid, chapter=4)
    explorer.campaign.bookmark._handle_custom_msg({"kept": kept}, [])
    assert explorer.position == blockgrid.chapters()[3][0]


def test_a_look_at_the_editor_keeps_the_campaigns_saved_moves():
    explorer = pw.Explorer(blockgrid, chapter=4, play=True)
    first = explorer.result.moves[0]
    make(explorer.player, first)
    for tab in ENTER, PLAY:
        open_tab(explorer, tab)
        assert explorer.campaign.bookmark.value == {"level": (4, 1), "moves": str(first)}
    assert explorer.player.position == explorer.position.play(first)


def test_a_level_is_taken_up_again_after_another_puzzle():
    explorer = pw.Explorer(blockgrid, chapter=4, play=True)
    level, first = explorer.position, explorer.result.moves[0]
    make(explorer.player, first)
    press(explorer.player, "edit")
    open_tab(explorer, PLAY)
    assert (explorer.campaign.level, explorer.player.position) == ((4, 1), level.play(first))
    paste(explorer, "##./... #")
    move(explorer, mode="campaign")
    assert (explorer.position, explorer.player.position) == (level, level.play(first))


# The set browser


def test_the_set_browser_follows_its_list_past_a_bad_row():
    table = pw.tabulate([match3.parse(text) for text in ("RR.R", "R.R.R", THREE_MOVES)])
    table.loc[1, "puzzle"] = "R?R"
    browser, seen = pw.SetBrowser(table), []
    assert browser.result.fewest == 1
    browser.observe(lambda change: seen.append(change.new), "position")
    browser.picker.value = 1
    assert (browser.position, browser.result, browser.status.kind) == (None, None, "error")
    browser.picker.value = 2
    assert browser.result.fewest == 3
    assert seen == [None, match3.parse(THREE_MOVES)]
    assert browser._picture()[1].startswith("Puzzle 3 of 3. Solved in 3 moves")


def test_the_campaign_does_not_inherit_the_rules_of_the_last_puzzle():
    explorer, level = pw.Explorer(blockgrid, play=True), blockgrid.chapters()[0][0]
    paste(explorer, "#../.../... ## goal=place hand=1")
    move(explorer, mode="campaign")
    assert explorer.position == level
    move(explorer, goal="place")
    move(explorer, number=2)
    assert explorer.position.goal == "place"
    assert "earns no tick" in explorer.notice.lines[-1][0]
    explorer.notice.press("Use the standard rules")
    assert explorer.position == blockgrid.chapters()[0][1]
    assert "earns no tick" not in str(explorer.notice.lines)


def test_the_rule_switches_follow_an_undo_in_a_drawing_that_is_at_fault(explorer):
    explorer.tabs.selected_index = ENTER
    press(explorer.editor, "gesture", spots=[(0, 0)], brush="R")  # it floats
    move(explorer.editor, vertical=True)
    for action, vertical in ("undo", False), ("redo", True):
        press(explorer.editor, action)
        assert explorer.editor.controls.values["vertical"] is vertical
        assert ("vertical=true" in explorer.text.value) is vertical


def test_solve_shows_the_solution_of_a_drawing_even_after_going_back(explorer):
    explorer.tabs.selected_index = ENTER
    press(explorer.editor, "solution")  # there is nothing to solve yet
    assert explorer.tabs.selected_index == ENTER
    paste(explorer, "RR.R")
    press(explorer.editor, "back")
    explorer.tabs.selected_index = ENTER
    press(explorer.editor, "solution")
    assert (explorer.tabs.selected_index, str(explorer.position)) == (SOLUTION, "RR.R")
    assert explorer.stepper.result.fewest == 1


def test_deal_gets_a_value_that_is_no_preset_under_its_keyword():
    heard = []

    class Listening(type(blockgrid.GAME)):
        def deal(self, settings, *, seed, **limits):
            heard.append(settings)
            return super().deal(settings, seed=seed, **limits)

    explorer = pw.Explorer(Listening(), size=(6, 7))
    assert explorer.position.size == heard[0]["size"] == (6, 7)
    assert "board" not in heard[0]
    explorer.close()


def test_a_size_that_is_too_small_is_named_without_keywords():
    explorer = pw.Explorer(blockgrid, size=(6, 7))
    explorer.load("##./.../... #")
    assert explorer.position.size == (3, 3)
    explorer.controls.deal.click()
    assert explorer.result is None
    assert explorer.status.text.startswith("A board of 3×3 is too small to build on.")
    explorer.close()
