import re

from playwright.sync_api import expect

from puzzlewidgets import blockgrid, kanoodle
from tests.browser import lab
from tests.browser.lab import board, button, cell, lay, status

INSIDE = """(pieces) => pieces.every((piece) => {
    const outer = piece.getBoundingClientRect();
    return outer.right <= innerWidth && [...piece.querySelectorAll(".pw-face")].every((bead) => {
        const { left, right, top, bottom } = bead.getBoundingClientRect();
        return left >= outer.left && right <= outer.right
            && top >= outer.top && bottom <= outer.bottom;
    });
})"""


def test_enter_a_kanoodle_start_and_browse_its_solutions(notebook):
    page = notebook.run("pw.Explorer(kanoodle, pieces=0, play=True)")
    expect(status(page)).to_contain_text("371,020 solutions")
    case = kanoodle.shake(pieces=0)
    for name in "A-r0c0-r1c0-r2c0-r2c1", "E-r0c7-r0c8-r0c9-r1c9-r1c10":  # both need a flip or turn
        lay(page, case.gesture(move := case.move_named(name)))
        before, case = case, case.play(move)
        expect(board(page)).to_have_attribute("data-position", str(case))
    expect(status(page)).to_contain_text("row 0, column 10")
    expect(page.locator(".pw-mark-problem:visible")).to_have_count(1)
    cell(page, (0, 8)).click()
    expect(status(page)).to_contain_text(f"{kanoodle.count(before):,} solutions")
    expect(page.locator("[data-piece=E][aria-pressed=true]")).to_be_visible()
    page.locator("button[data-piece=L]").click()
    button(page, "Hint").click()
    expect(board(page)).to_have_attribute("data-position", re.compile("LLL"))
    found = list(kanoodle.solutions(kanoodle.parse(board(page).get_attribute("data-position"))))

    button(page, "Show solution").click()
    button(page, "Next").click()
    expect(board(page)).to_have_attribute("data-position", str(found[1]))
    page.locator(".pw-numbers input:visible").fill(str(len(found)))
    page.keyboard.press("Enter")
    expect(board(page)).to_have_attribute("data-position", str(found[-1]))
    button(page, "Back").click()
    expect(page.locator(".pw-piece:visible")).to_have_count(1)


def test_kanoodle_by_keyboard_with_no_piece_clipped_in_a_narrow_pane(notebook):
    notebook.page.set_viewport_size({"width": 460, "height": 900})
    page = notebook.run("pw.Player(kanoodle.shake(pieces=0))")
    expect(page.locator("button.pw-piece")).to_have_count(12)
    board(page).focus()
    for key in "nr" * 12:
        page.keyboard.press(key)
        assert page.locator("button.pw-piece").evaluate_all(INSIDE)
    for key in "n", "f", "Enter":
        page.keyboard.press(key)
    expect(board(page)).to_have_attribute("data-position", re.compile(r"^A\.+/A\.+/AA\."))


def test_win_a_blockgrid_campaign_puzzle_by_mouse(notebook):
    page = notebook.run("pw.Explorer(blockgrid, play=True)")
    notebook.drag_slider("chapter", 4)
    notebook.drag_slider("number", 20)
    result = blockgrid.solve(blockgrid.chapters()[3][19])
    for position, move in zip(result.positions, result.moves, strict=False):
        expect(board(page)).to_have_attribute("data-position", str(position))
        gesture = position.gesture(move)
        lay(page, gesture, release=False)
        expect(page.locator(".pw-mark-clear:visible")).to_have_count(len(gesture.clears))
        page.mouse.up()
    expect(status(page)).to_contain_text(f"Solved in {len(result.moves)} moves")


def test_the_app_has_a_working_tab_for_each_game(browser, tmp_path):
    with lab.serve(tmp_path, "app") as (url, _), browser.new_page() as page:
        page.goto(url)
        expect(status(page)).to_contain_text("Solved in 4 moves", timeout=90_000)
        button(page, "New puzzle").click()
        expect(page.get_by_label("Seed").first).to_have_value("2")
        for name in "Kanoodle", "BlockGrid":
            page.get_by_role("tab", name=name).click()
            button(page, "Hint").click()
            expect(page.locator(".pw-caption:visible")).to_contain_text("Place ")
        expect(page.get_by_text("import ipywidgets")).to_have_count(0)


def test_the_app_opens_under_a_jupyter_server_as_on_binder(browser, server):
    with browser.new_page() as page:
        page.goto(f"{server.url}/voila/render/notebooks/app.ipynb?token={server.token}")
        expect(status(page)).to_contain_text("Solved in 4 moves", timeout=90_000)
