import re

from playwright.sync_api import expect

from puzzlewidgets import blockgrid, kanoodle
from tests.browser.lab import board, button, cell, drag, lay, status
from tests.browser.test_explorer import copied, open_tab, shows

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
    expect(page.locator("button[data-piece=E]")).to_be_visible()
    assert copied(page) == str(before)
    page.locator("button[data-piece=L]").click()
    button(page, "Hint").click()
    expect(board(page)).to_have_attribute("data-position", re.compile("LLL"))
    found = list(kanoodle.solutions(before))  # a hint does not shrink the list

    button(page, "Show solution").click()
    button(page, "Next").click()
    expect(board(page)).to_have_attribute("data-position", str(found[1]))
    page.locator(".pw-stepper input[type=number]:visible").fill(str(len(found)))
    page.keyboard.press("Enter")
    expect(board(page)).to_have_attribute("data-position", str(found[-1]))
    button(page, "Back to play").click()
    expect(page.locator("button.pw-piece:visible")).to_have_count(10)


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
    button(page, "Chapter 4, 0 of 20 done").click()
    shows(page, blockgrid.chapters()[3][0])
    expect(page.get_by_role("slider")).to_have_count(0)  # the grid does their job
    button(page, "Puzzle 20").click()
    result = blockgrid.solve(blockgrid.chapters()[3][19])
    for position, move in zip(result.positions, result.moves, strict=False):
        expect(board(page)).to_have_attribute("data-position", str(position))
        gesture = position.gesture(move)
        lay(page, gesture, release=False)
        expect(page.locator(".pw-mark-clear:visible")).to_have_count(len(gesture.clears))
        page.mouse.up()
    expect(status(page)).to_contain_text(f"Solved in {len(result.moves)} moves")
    expect(button(page, "Puzzle 20, done")).to_be_visible()
    button(page, "Next puzzle").click()
    shows(page, blockgrid.chapters()[4][0])
    expect(button(page, "Chapter 4, 1 of 20 done")).to_be_visible()
    button(page, "Puzzle 7").click()
    shows(page, blockgrid.chapters()[4][6])


def test_a_laid_kanoodle_start_is_the_puzzle_on_both_tabs(notebook):
    page = notebook.run("explorer = pw.Explorer(kanoodle); explorer")
    open_tab(page, "Enter your own")
    case = kanoodle.shake(pieces=0)
    shows(page, case)
    lay(page, case.gesture(case.move_named("A-r0c1-r1c1-r2c1-r2c2")))
    shows(page, case.replay("A-r0c1-r1c1-r2c1-r2c2"))
    drag(page, cell(page, (1, 1)), cell(page, (1, 0)))
    shows(page, start := case.replay("A-r0c0-r1c0-r2c0-r2c1"))
    assert copied(page) == str(start)
    open_tab(page, "Solution")
    shows(page, kanoodle.solve(start).positions[-1])
    open_tab(page, "Play")
    shows(page, start)
    button(page, "Shake").click()
    button(page, "Back to your last puzzle").click()
    shows(page, start)


def test_a_pyramid_start_is_entered_by_hand(notebook):
    page = notebook.run("explorer = pw.Explorer(kanoodle); explorer")
    open_tab(page, "Enter your own")
    button(page, "Pyramid").click()
    shows(page, kanoodle.PYRAMID)
    page.locator("button[data-piece=F]:visible").click()
    cell(page, (8, 8)).click()
    shows(page, re.compile("F"))
    button(page, "Play this").click()
    expect(page.get_by_text("This is your own puzzle")).to_be_visible()
    assert notebook.ask("explorer.position.keywords()").items() >= {
        ("outline", "pyramid"),
        ("pieces", 1),
    }


def test_a_phone_games_board_is_entered_with_no_typing(notebook):
    page = notebook.run("explorer = pw.Explorer(blockgrid); explorer")
    open_tab(page, "Enter your own")
    drag(page, cell(page, (7, 0)), cell(page, (7, 4)))
    for name in "###", "#":
        page.locator(f".pw-spare button[value='{name}']").click()
    button(page, "Remove single").click()
    button(page, "Draw").click()
    for spot in "1, 1", "2, 2":
        page.get_by_label(f"Piece cell {spot}").click()
    button(page, "Add piece").click()
    text = "......../" * 7 + "#####... ### #./.#"
    shows(page, text)
    expect(status(page)).to_have_attribute("data-kind", "impossible")
    expect(status(page).get_by_role("button", name="Place")).to_be_visible()
    page.get_by_role("group", name="Goal").get_by_role("button", name="Place").click()
    expect(status(page)).to_contain_text("Can be won in 2 moves")
    open_tab(page, "Solution")
    shows(page, f"{text} goal=place")


def test_kanoodle_pieces_grow_where_a_phone_has_room(notebook):
    notebook.page.set_viewport_size({"width": 460, "height": 1000})
    page = notebook.run("pw.Player(kanoodle.shake(pieces=4), assist=False)")
    expect(page.locator("button.pw-piece .pw-block").first).to_have_css("width", "18px")
