import re

from playwright.sync_api import expect

import puzzlewidgets as pw
from puzzlewidgets import match3
from tests.browser.lab import board, button, cell, drag, in_view, lag, status
from tests.browser.trials import play
from tests.cases import THREE_MOVES

START = match3.parse(THREE_MOVES)
RESULT = match3.solve(START)
GESTURES = [START.gesture(move).spots for move in RESULT.moves]
PLAYER = f"player = pw.Player(match3.parse({THREE_MOVES!r}), max_moves=5); player"


def test_win_by_drag_clicks_and_touch_with_undo_and_a_hint(notebook):
    page = notebook.run(PLAYER)
    expect(status(page)).to_contain_text("Can be won in 3 moves")
    drag(page, *(cell(page, spot) for spot in GESTURES[0]))
    expect(status(page)).to_contain_text("Can still be won in 2 moves")
    button(page, "Undo").click()
    expect(board(page)).to_have_attribute("data-position", THREE_MOVES)
    button(page, "Redo").click()
    button(page, "Hint").click()
    expect(page.locator(".pw-mark-hint")).to_have_count(2)
    button(page, "Show solution").click()
    expect(page.get_by_label("Frame")).to_be_visible()
    expect(board(page)).to_have_attribute("data-position", str(RESULT.positions[1]))
    button(page, "Back to play").click()
    expect(button(page, "Undo")).to_be_visible()
    for spot in GESTURES[1]:
        cell(page, spot).click()
    for spot in GESTURES[2]:
        cell(page, spot).tap()
    expect(status(page)).to_contain_text("Solved in 3 moves")
    log = notebook.ask("player.log.to_dict('list')")
    assert log["action"] == ["move", "undo", "redo", "hint", "solution", "move", "move"]
    assert log["ms"][0] > 0
    assert log["ms"] == sorted(set(log["ms"]))


def test_win_by_keyboard_alone(notebook):
    page = notebook.run("pw.Player(match3.parse('R.R.R'))")
    board(page).focus()
    for key in "Enter", "ArrowRight", "u":
        page.keyboard.press(key)
    expect(page.locator(".pw-caption:visible")).to_have_text("Undone.")
    for key in "y", "ArrowRight", "ArrowRight", "ArrowRight", " ", "ArrowLeft":
        page.keyboard.press(key)
    expect(status(page)).to_contain_text("Solved in 2 moves")


def test_fast_clicks_lose_no_move_even_while_the_kernel_lags(notebook):
    page = notebook.run(PLAYER, lag(0.4) + "print('lagging')")
    expect(page.locator(".jp-OutputArea-output", has_text="lagging")).to_be_visible()
    expect(status(page)).to_contain_text("Can be won")
    board(page).hover()  # which waits until the notebook has stopped scrolling
    boxes = [cell(page, spot).bounding_box() for spots in GESTURES for spot in spots]
    for box in boxes:
        page.mouse.click(box["x"] + 10, box["y"] + 10)
    expect(board(page)).to_have_attribute("data-position", re.compile(r"^[./]+$"))
    assert notebook.ask("' '.join(player.log.move)") == RESULT.solution


def test_a_double_click_skips_no_puzzle_and_a_reload_keeps_the_clock(notebook):
    page = notebook.run("player = pw.Player([match3.parse('R.R.R')] * 3, assist=False); player")
    button(page, "Next puzzle").dblclick(delay=100)
    page.wait_for_timeout(1500)
    drag(page, cell(page, (0, 0)), cell(page, (0, 1)))
    expect(page.locator(".pw-counter")).to_have_text("Puzzle 2 of 3. Moves: 1")
    with page.expect_response(lambda response: "/api/contents/" in response.url):
        notebook.command("docmanager:save")
    page.wait_for_timeout(500)
    page.reload()
    button(page, "Undo").click()
    expect(page.locator(".pw-counter")).to_have_text("Puzzle 2 of 3. Moves: 0")
    _, moved, undone = notebook.ask("list(player.log.ms)")
    assert 1500 < moved < undone


CAMPAIGN = "pw.Player(pw.build_campaign(match3, chapters=2, levels=3, fewest=2, progress=False))"


def test_a_campaigns_ticks_and_open_level_outlast_the_kernel(notebook):
    campaign = pw.build_campaign(match3, chapters=2, levels=3, fewest=2, progress=False)
    results = [match3.solve(match3.parse(text)) for text in campaign["puzzle"]]
    page = notebook.run(CAMPAIGN)
    button(page, "Chapter 2, 0 of 3 done").click()
    for result, moves in (results[3], 2), (results[4], 1):
        expect(board(page)).to_have_attribute("data-position", str(result.start))
        position = play(page, result.start, result.moves[:moves])
        if position.solved:
            button(page, "Next puzzle").click()
    page.wait_for_function(
        "Object.values(localStorage).some((kept) => /\\[2,2\\].*r\\d/.test(kept))"
    )

    notebook.write(CAMPAIGN, fresh=True).run()
    expect(board(page)).to_have_attribute("data-position", str(position))
    expect(button(page, "Puzzle 1, done")).to_be_visible()
    expect(page.locator(".pw-campaign-total")).to_have_text("1 of 6 done")
    in_view(page, status(page), board(page), button(page, "Next puzzle"), button(page, "Puzzle 3"))
    notebook.run(CAMPAIGN.replace("fewest=2", "fewest=3"))
    expect(page.locator(".pw-campaign-total")).to_have_text("0 of 6 done")
