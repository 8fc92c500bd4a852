"""What every screen owes its user: it fits, it says what is true, and it keeps the keys."""

import pytest
from playwright.sync_api import expect

from puzzlewidgets import match3
from puzzlewidgets.web.bundler import script
from tests.browser.lab import board, button, cell, drag, in_view, serve, status

STARTS = {
    "match3": "match3.generate(size=(12, 12), seed=1)",
    "kanoodle": "kanoodle.shake(pieces=0)",
    "pyramid": "kanoodle.PYRAMID",
    "blockgrid": "blockgrid.chapters()[-1][-1]",
}
CELLS = "jupyterapp.shell.currentWidget.model.sharedModel.cells.map((cell) => cell.cell_type)"


@pytest.mark.parametrize("name", STARTS)
def test_the_board_its_buttons_and_its_caption_are_in_view_together(notebook, name):
    page = notebook.run(f"start = {STARTS[name]}; pw.Player(start)")
    expect(page.locator(".pw-rules")).to_have_text(notebook.ask("start.instructions()"))
    for view, leave in (".pw-surface", "Show solution"), (".pw-stepper", "Back to play"):
        page.locator(view).wait_for()
        for width, height in (1366, 650), (700, 650), (390, 844):
            page.set_viewport_size({"width": width, "height": height})
            in_view(page, status(page), board(page), page.locator(view))
            assert cell(page, (0, 0)).bounding_box()["width"] >= 17
        button(page, leave).click()


def test_a_status_of_any_length_leaves_the_board_where_it_is(notebook):
    notebook.page.set_viewport_size({"width": 700, "height": 650})
    page = notebook.run(f"player = pw.Player({STARTS['match3']}); player")
    expect(status(page)).to_contain_text("Can be won")
    in_view(page, page.locator(".pw-player"))
    before = board(page).bounding_box()
    for text in "A long sentence. " * 30, "", "Short.":
        notebook.ask(f"player.status.show('error', {text!r}, offers={{'Mend': print}})")
        expect(page.locator(".pw-status-text")).to_have_text(text)
        page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 50))")
        assert board(page).bounding_box() == before


def test_looking_further_leads_to_a_win_that_looks_like_one(notebook):
    page = notebook.run("pw.Player(match3.parse('R.R.R'), max_moves=1)")
    expect(status(page)).to_contain_text("Impossible within 1 move")
    button(page, "Look further").click()
    expect(status(page)).to_contain_text("Can be won in 2 moves")
    hopeful = status(page).evaluate("(line) => getComputedStyle(line).backgroundColor")
    for source, target in (0, 1), (4, 3):
        drag(page, cell(page, (0, source)), cell(page, (0, target)))
    expect(status(page)).to_contain_text("★Solved in 2 moves")
    expect(status(page)).not_to_have_css("background-color", hopeful)


def test_a_hint_after_unknown_does_not_deny_a_win(notebook):
    page = notebook.run(f"pw.Player({STARTS['match3']}, time_limit=0)")
    button(page, "Hint").click()
    expect(page.locator(".pw-caption")).to_contain_text("There may still be a win")
    button(page, "Search longer").click()
    expect(status(page)).to_contain_text("Can be won")


def test_after_any_button_the_keys_go_to_the_board(notebook):
    page = notebook.run("pw.Player([match3.parse('R.R.R')] * 3)")
    button(page, "Next puzzle").click()
    expect(page.locator(".pw-counter")).to_contain_text("Puzzle 2 of 3")
    for key in "Enter", "ArrowRight":
        page.keyboard.press(key)
    expect(page.locator(".pw-counter")).to_contain_text("Puzzle 2 of 3. Moves: 1")
    for name, key, moves in ("Undo", "Enter", 0), ("Redo", " ", 1):
        button(page, name).press(key)
        expect(page.locator(".pw-counter")).to_contain_text(f"Moves: {moves}")
    for name, view in [
        ("Undo", ".pw-surface"),
        ("Show solution", ".pw-stepper"),
        ("Last", ".pw-stepper"),
        ("Back to play", ".pw-surface"),
        ("Edit", ".pw-editor"),
    ]:
        button(page, name).click()
        expect(page.locator(f"{view} .pw-board:visible")).to_be_focused()
        page.keyboard.type("rdd")
    assert page.evaluate(CELLS) == ["code"]
    expect(board(page)).to_be_visible()

    page = notebook.run("pw.Explorer(kanoodle, play=True)")
    for control in button(page, "Shake"), page.get_by_role("tab", name="Solution"):
        control.click()
        expect(board(page)).to_be_focused()
        page.keyboard.type("rdd")
    page.locator(".noUi-handle:visible").first.click()
    page.keyboard.type("rdd")
    assert page.evaluate(CELLS) == ["code"]
    expect(board(page)).to_be_visible()
    with page.expect_request(lambda sent: sent.method == "PUT" and "/contents/" in sent.url):
        page.keyboard.press("Control+s")
    page.locator(".jp-InputPrompt").click()  # outside the widget, the keys are JupyterLab's again
    page.keyboard.press("b")
    page.wait_for_function(f"{CELLS}.length === 2")


def test_modules_keep_their_own_names_in_a_page_opened_from_disk(browser, tmp_path):
    (tmp_path / "a.js").write_text("const word = '</script>';\nexport const say = () => word;")
    main = 'import { say as one } from "./a.js";\nconst word = 2;\ndocument.title = one() + word;'
    (tmp_path / "b.js").write_text(main)
    (tmp_path / "page.html").write_text(f"<script type=module>{script(tmp_path / 'b.js')}</script>")
    with browser.new_page() as page:
        page.goto((tmp_path / "page.html").as_uri())
        expect(page).to_have_title("</script>2")


@pytest.mark.parametrize("how", ["restart", "shutdown"])
def test_a_stopped_kernel_shows(notebook, how):
    page = notebook.run(f"pw.Player({match3.parse('R.R.R')!r}, assist=False)")
    expect(status(page)).to_contain_text("Your move.")
    page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.session.kernel.{how}()")
    expect(status(page)).to_contain_text("The kernel has stopped", timeout=10_000)
    notebook.errors.clear()  # JupyterLab's own, about the kernel


def test_a_stopped_server_shows_in_the_app(browser, tmp_path):
    with browser.new_page() as page:
        with serve(tmp_path, "app") as (url, _):
            page.goto(url, timeout=180_000)
            expect(status(page)).to_contain_text("Can be won", timeout=180_000)
        expect(page.locator(".pw-reconnecting")).to_be_visible(timeout=10_000)


KEYED = {  # each widget, and something in it that takes keys
    "pw.Player(match3.parse('R.R.R'))": ".pw-board",
    "pw.Stepper(match3.solve(match3.parse('R.R.R')))": ".pw-board",
    "pw.SearchView(match3.parse('R.R.R'))": ".pw-board",
    "pw.SweepView(match3, x='blocks', y='colors', samples=1)": ".pw-rate",
    "pw.Explorer(match3)": ".noUi-handle",
    "pw.Explorer(kanoodle)": "input[type=number]",
}


@pytest.mark.parametrize("widget", KEYED)
def test_escape_leaves_a_widget_and_shift_enter_runs_its_cell(notebook, widget):
    page = notebook.run(f"runs = globals().get('runs', 0) + 1\n{widget}", "other = 1")
    page.locator(".jp-InputPrompt").last.click()
    part = page.locator(f".jp-OutputArea {KEYED[widget]}:visible").first
    part.focus()
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    page.wait_for_function(f"{CELLS}.length === 3")
    expect(page.locator(".jp-Cell").nth(1)).to_contain_class("jp-mod-active")
    part.focus()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-Cell").nth(1)).to_be_focused()
    assert notebook.ask("runs") == 2


def test_escape_first_puts_back_what_is_in_hand(notebook):
    page = notebook.run("pw.Player(kanoodle.shake(pieces=0), assist=False)")
    page.locator("button[data-piece=K]").click()
    page.keyboard.press("Escape")
    expect(page.locator(".pw-tray [aria-pressed=true]")).to_have_count(0)
    expect(board(page)).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".jp-Cell")).to_be_focused()
