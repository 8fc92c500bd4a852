"""A campaign saved as a game, opened from disk with no Python and no network."""

import html
import re
from importlib import import_module

import pytest
from playwright.sync_api import expect

import puzzlewidgets as pw
from puzzlewidgets import kanoodle, match3
from puzzlewidgets.core import game_of
from tests.browser import lab
from tests.browser.test_page import LAPTOP, OWN_GAME, OWN_RULES, PHONE, downloaded
from tests.browser.trials import BOARDS, lines_of, play, press, set_hidden
from tests.test_docs import ROOT

STARTS = list(map(match3.parse, BOARDS))
SETS = {
    "match3": lambda: pw.build_set(match3, {2: 3}, seed=0),
    "kanoodle": lambda: pw.build_set(kanoodle, {2: 3}, seed=0),
    "blockgrid": lambda: pw.load(ROOT / "data/blockgrid_campaign.json").head(3),
}
OFF_THE_SOLUTION = "Undo or retry to get a hint."


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport=PHONE, has_touch=True, offline=True)
    faults = []
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("console", lambda line: line.type == "error" and faults.append(line.text))
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture
def saved(tmp_path):
    def save(puzzles=STARTS, **options):
        pw.save(puzzles, tmp_path / "game.html", mode="game", **options)
        return (tmp_path / "game.html").as_uri()

    return save


def on_level(page, position):
    """Wait until a level's board is painted, and its clock has started."""
    expect(lab.board(page)).to_have_attribute("data-position", str(position))
    expect(page.locator(".pw-surface")).to_have_css("opacity", "1")
    page.evaluate("new Promise((resolve) => setTimeout(resolve))")


def open_level(page, number, position):
    page.get_by_role("button", name=re.compile(f"^Puzzle {number}(, done)?$")).click()
    on_level(page, position)


def win(page, start):
    on_level(page, start)
    play(page, start, game_of(start).solve(start).moves)
    expect(page.locator(".pw-task")).to_contain_text("Solved in")


def moves_named(position, solution):
    moves = []
    for name in solution.split():
        moves.append(position.move_named(name))
        position = position.play(moves[-1])
    return moves


def expect_hint(page, gesture):
    expect(page.locator(".pw-caption")).to_contain_text("Hint: ")
    labels = page.locator("[aria-label$='marked: hint']").evaluate_all(
        "(cells) => cells.map(({ dataset }) => [Number(dataset.row), Number(dataset.column)])"
    )
    assert set(map(tuple, labels)) == set(gesture.spots)


def scored(page, folder, *columns):
    return pw.score(downloaded(page, folder))[list(columns)].to_numpy().tolist()


@pytest.mark.parametrize("game", SETS)
def test_a_playtester_retries_takes_hints_reloads_and_is_scored(page, saved, tmp_path, game):
    table = SETS[game]().assign(chapter=[5, 2, 2], number=[1, 7, 3])
    last, second, first = (game_of(game).parse(text) for text in table["puzzle"])
    solution = moves_named(first, table["solution"][2])
    page.goto(saved(table, answers=True))
    expect(page.locator(".pw-screen")).to_contain_text(first.instructions())
    press(page, "Play chapter 2, puzzle 3")
    on_level(page, first)
    assert not re.search("(?i)participant|trial|give up|practice", page.inner_text("body"))

    wrong = next(move for move in first.moves() if move not in solution)
    play(page, first, [wrong])
    press(page, "Hint")
    expect(page.locator(".pw-caption")).to_contain_text(OFF_THE_SOLUTION)
    press(page, "Retry")
    position = first
    for move in solution:
        on_level(page, position)
        page.keyboard.press("h")
        page.keyboard.press("h")  # the same hint again is not counted
        expect_hint(page, position.gesture(move))
        page.reload()
        on_level(page, position)
        position = play(page, position, [move])
    press(page, "Next puzzle")

    expect(page.locator(".pw-place")).to_have_text("Chapter 2, puzzle 7")
    on_level(page, second)
    play(page, second, second.moves()[:1])
    press(page, "Levels")
    page.reload()
    expect(page.locator(".pw-levels .pw-done")).to_have_text(["3"])
    open_level(page, 3, first)
    press(page, "Levels")
    press(page, "Chapter 5, 0 of 1 done")
    open_level(page, 1, last)
    play(page, last, last.moves()[:1])

    ids = list(table["id"])
    columns = ["trial", "id", "chapter", "number", "attempt", "outcome", "moves", "hints"]
    assert scored(page, tmp_path, *columns) == [
        [1, ids[2], 2, 3, 1, "retried", 1, 0],
        [2, ids[2], 2, 3, 2, "solved", len(solution), len(solution)],
        [3, ids[1], 2, 7, 1, "left", 1, 0],
        [4, ids[0], 5, 1, 1, "unfinished", 1, 0],
    ]


@pytest.mark.parametrize("outline", [{}, {"outline": "pyramid"}], ids=["flat", "pyramid"])
def test_hints_go_on_whichever_piece_of_the_solution_is_placed_first(page, saved, outline):
    start = kanoodle.generate(seed=1, pieces_left=3, **outline)
    moves, _ = start.showing_order(kanoodle.solve(start).moves)
    page.goto(saved(start, answers=True))
    open_level(page, 1, start)
    page.locator(f"button[data-piece='{moves[2].piece}']").click()
    press(page, "Hint")
    expect_hint(page, start.gesture(moves[2]))  # it is for the piece in the hand
    spots = start.gesture(moves[2]).spots
    for key in "rrrrf" * 7:  # turn and flip it through every pose
        if place_if_it_fits(page, spots):
            break
        page.keyboard.press(key)
    on_level(page, start.play(moves[2]))
    press(page, "Hint")
    expect_hint(page, start.gesture(moves[0]))


def place_if_it_fits(page, spots):
    """Click where the ghost of the held piece covers exactly these spots, if it does anywhere."""
    ghost = """(blocks) => blocks.map(({ style }) => {
        const [x, y = "0"] = style.translate.split(" ");
        return [parseInt(y) / 100, parseInt(x) / 100];
    })"""
    for spot in spots:
        lab.cell(page, spot).hover()
        if set(map(tuple, page.locator(".pw-ghost").evaluate_all(ghost))) == set(spots):
            lab.cell(page, spot).click()
            return True
    return False


def test_a_hint_follows_the_position_if_enough_moves_are_left(page, saved):
    start = match3.parse("R..R..R")
    solution = "r0c0-right r0c6-left r0c1-right r0c5-left"
    page.goto(saved(pw.tabulate([start]).assign(solution=solution), answers=True, max_moves=5))
    open_level(page, 1, start)
    position = play(page, start, moves_named(start, "r0c6-left r0c0-right"))
    press(page, "Hint")
    expect_hint(page, position.gesture(position.move_named("r0c1-right")))
    play(page, position, moves_named(position, "r0c1-left r0c0-right"))
    press(page, "Hint")
    expect(page.locator(".pw-caption")).to_contain_text(OFF_THE_SOLUTION)


def test_out_of_moves_with_no_undo_and_no_hints(page, saved, tmp_path):
    page.goto(saved(max_moves=2, undo=False))
    open_level(page, 2, STARTS[1])
    expect(page.locator(".pw-toolbar button")).to_have_text(["Retry"])
    stuck = play(page, STARTS[1], moves_named(STARTS[1], "r1c1-right r1c2-left"))
    for key in "h", "u", "y", "Control+z":
        page.keyboard.press(key)
    on_level(page, stuck)
    expect(page.locator(".pw-caption")).to_have_text("No moves are left. Retry to try another way.")
    press(page, "Retry")
    win(page, STARTS[1])
    press(page, "Retry")
    win(page, STARTS[1])
    assert scored(page, tmp_path, "attempt", "outcome", "hints", "undos") == [
        [1, "retried", 0, 0],
        [2, "solved", 0, 0],
        [3, "solved", 0, 0],
    ]


def test_the_closing_words_wait_for_every_level_and_stay_text(page, saved):
    words = "<b>bold</b> </script> & more"
    page.goto(saved(STARTS[:2], title=words, instructions=words, closing=f"Bye {words}"))
    expect(page.locator("h2")).to_have_text(words)
    open_level(page, 2, STARTS[1])
    win(page, STARTS[1])
    press(page, "More puzzles")
    expect(page.locator(".pw-screen")).not_to_contain_text("Bye")
    press(page, "Play chapter 1, puzzle 1")
    win(page, STARTS[0])
    press(page, "Finish")
    expect(page.locator(".pw-all-won")).to_contain_text(f"Bye {words}")
    expect(page.locator(".pw-levels .pw-done")).to_have_count(2)


def test_time_away_is_not_playing_time(page, saved, tmp_path):
    page.clock.install()
    page.goto(url := saved())
    open_level(page, 1, STARTS[0])
    page.clock.fast_forward(100_000)
    set_hidden(page, True)
    page.clock.fast_forward(900_000)
    set_hidden(page, False)
    page.evaluate("delete document.visibilityState")  # the browser speaks for itself again
    page.clock.fast_forward(100_000)
    page.goto("about:blank")
    page.clock.fast_forward(900_000)
    page.goto(url)
    win(page, STARTS[0])
    ((total_ms, interrupted),) = scored(page, tmp_path, "total_ms", "interrupted")
    assert 200_000 <= total_ms < 260_000
    assert interrupted


def test_each_player_has_a_name_that_lasts(page, browser, saved, tmp_path):
    def name_on(tab, address):
        tab.goto(address)
        return lines_of(downloaded(tab, tmp_path))[0]["participant"]

    url = saved()
    made_up = name_on(page, url)
    assert name_on(page, f"{url}?participant=%20Ann") == "Ann"
    assert name_on(page, url) == made_up
    with browser.new_context() as other:
        assert name_on(other.new_page(), url) != made_up
    assert name_on(page, saved(participant=7)) == "7"


@pytest.mark.parametrize(
    "trouble",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('off'); } })",
        """const { setItem } = Storage.prototype;
        Storage.prototype.setItem = function (key, text) {
            if (text.includes('"event":"move"')) throw new Error("full");
            setItem.call(this, key, text);
        }""",
    ],
    ids=["off", "full"],
)
def test_without_storage_it_says_so_and_plays_on(page, saved, tmp_path, trouble):
    page.add_init_script(trouble)
    page.goto(saved())
    open_level(page, 1, STARTS[0])
    win(page, STARTS[0])
    expect(page.get_by_role("alert")).to_contain_text("cannot keep your progress")
    press(page, "Next puzzle")
    win(page, STARTS[1])
    press(page, "Levels")
    expect(page.locator(".pw-levels .pw-done")).to_have_text(["1", "2"])
    assert scored(page, tmp_path, "number", "outcome") == [[1, "solved"], [2, "solved"]]


def test_two_tabs_keep_one_log(page, saved, tmp_path):
    page.goto(url := saved())
    other = page.context.new_page()
    other.goto(url)
    open_level(page, 1, STARTS[0])
    play(page, STARTS[0], STARTS[0].moves()[:1])
    open_level(other, 2, STARTS[1])
    moved = play(other, STARTS[1], STARTS[1].moves()[:1])
    press(page, "Undo")
    expect(page.locator("h2")).to_have_text("Paused")
    assert scored(page, tmp_path, "number", "outcome") == [[1, "left"], [2, "unfinished"]]
    press(page, "Continue in this window")
    on_level(page, moved)
    press(page, "Undo")
    win(page, STARTS[1])
    assert scored(other, tmp_path, "number", "outcome") == [[1, "left"], [2, "solved"]]


def test_in_a_frame_the_log_can_be_copied(page, saved, tmp_path):
    saved()
    source = html.escape((tmp_path / "game.html").read_text(encoding="utf-8"))
    sandbox = "allow-scripts allow-downloads"
    page.set_content(f'<iframe sandbox="{sandbox}" width=370 height=800 srcdoc="{source}">')
    frame = page.frames[1]
    open_level(frame, 3, STARTS[2])
    win(frame, STARTS[2])
    press(frame, "Download")
    (tmp_path / "pasted.txt").write_text(frame.get_by_label("Your log", exact=True).input_value())
    assert list(pw.score(tmp_path / "pasted.txt")["outcome"]) == ["solved"]


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("game", SETS)
def test_a_level_fits_the_screen_and_a_win_does_not_move_the_board(page, saved, game, size):
    table = SETS[game]()
    start = game_of(game).parse(table["puzzle"][0])
    page.set_viewport_size(size)
    page.goto(saved(table, answers=True))
    open_level(page, 1, start)
    before = lab.board(page).bounding_box()
    win(page, start)
    assert lab.board(page).bounding_box() == before
    page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(page_size) == [size["width"], size["height"]]


def test_a_game_of_ones_own_needs_only_a_rules_js(page, saved, tmp_path, monkeypatch):
    (tmp_path / "own_lamps.py").write_text(OWN_GAME.replace('"lamps"', '"own lamps"'))
    (tmp_path / "rules.js").write_text(OWN_RULES.replace('"lamps"', '"own lamps"'))
    monkeypatch.syspath_prepend(tmp_path)
    start = import_module("own_lamps").Lamps("#.#")
    page.goto(saved([start], answers=True))
    open_level(page, 1, start)
    press(page, "Hint")
    expect_hint(page, start.gesture(0))
    win(page, start)
    assert scored(page, tmp_path, "outcome", "hints") == [["solved", 1]]
