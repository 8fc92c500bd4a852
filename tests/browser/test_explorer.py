import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from puzzlewidgets import match3
from tests.browser.lab import board, status
from tests.cases import ENDLESS, THREE_MOVES

EXPLORER = "explorer = pw.Explorer(match3); explorer"


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.get_by_label("Puzzle text").first.focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+v")


def test_the_server_asks_for_its_token(server):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{server.url}/api/contents")


def test_the_first_notebook_from_sliders_to_the_empty_board(notebook):
    page = notebook.open("notebooks/01_explore.ipynb").run()
    explorer = page.locator(".pw-explorer")
    expect(status(page)).to_contain_text("Solved in 4 moves")
    for name in "Rows", "Columns", "Colors", "Blocks", "Moves":
        expect(explorer.get_by_role("slider", name=name)).to_be_visible()
    notebook.drag_slider("colors", 6, 2, 4)
    notebook.drag_slider("max_moves", 3)
    puzzle = match3.generate(blocks=12, colors=4, min_moves=3, max_moves=3, seed=1)
    expect(board(page)).to_have_attribute("data-position", str(puzzle))
    assert notebook.ask("explorer.position") == str(puzzle)

    seen, forward = [str(puzzle)], explorer.get_by_label("Forward")
    while forward.get_attribute("aria-disabled") == "false":
        forward.click()
        seen.append(board(page).get_attribute("data-position"))
    assert list(dict.fromkeys(seen)) == [str(each) for each in match3.solve(puzzle).positions]
    expect(explorer.locator(".pw-block:not(.pw-gone)")).to_have_count(0)
    explorer.get_by_role("button", name="New puzzle").click()
    other = match3.generate(blocks=12, colors=4, min_moves=3, max_moves=3, seed=2)
    expect(board(page)).to_have_attribute("data-position", str(other))


def test_keys_scrubber_and_play_work_while_the_kernel_is_busy(notebook):
    stepper = f"pw.Stepper(match3.solve(match3.parse({THREE_MOVES!r})))"
    page = notebook.run(stepper)
    notebook.page.evaluate(
        """() => { jupyterapp.shell.currentWidget.sessionContext.session.kernel
                   .requestExecute({ code: "__import__('time').sleep(99)" })
                   .done.catch(() => {}) }"""
    )
    caption, empty = page.locator(".pw-caption"), re.compile(r"^[./]+$")
    board(page).click()
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("Move 1 of 3")
    page.keyboard.press("End")
    expect(board(page)).to_have_attribute("data-position", empty)
    page.get_by_label("Frame").fill("0")
    expect(board(page)).to_have_attribute("data-position", THREE_MOVES)
    page.get_by_label("Speed").select_option("4")
    page.locator(".pw-stepper").get_by_label("Play").click()
    expect(caption).to_contain_text("The board is empty")

    def glide():
        return page.locator(".pw-block").first.evaluate(
            "(b) => getComputedStyle(b).transitionDuration"
        )

    assert glide() != "0s"
    page.emulate_media(reduced_motion="reduce")
    assert glide() == "0s"


def test_copy_paste_errors_and_cancel(notebook):
    page = notebook.run("explorer = pw.Explorer(match3, time_limit=None); explorer")
    expect(status(page)).to_have_attribute("data-kind", "solved")
    page.get_by_role("button", name="Copy", exact=True).click()
    assert page.evaluate("navigator.clipboard.readText()") == notebook.ask("explorer.position")
    paste(page, "<b>R</b>")
    expect(status(page)).to_contain_text("'<' at row 0, column 0")
    expect(page.get_by_label("Puzzle text").first).to_have_value("<b>R</b>")
    paste(page, "R...\nR..R")
    expect(status(page)).to_contain_text("Solved in 2 moves")
    paste(page, "R...R...R")
    expect(status(page)).to_have_attribute("data-kind", "impossible")
    notebook.drag_slider("max_moves", 10)
    expect(status(page)).to_contain_text("Solved in 6 moves")
    paste(page, ENDLESS)
    expect(status(page)).to_contain_text(re.compile(r"Searching: [\d,]+ positions"))
    status(page).get_by_role("button", name="Cancel").click()
    expect(status(page)).to_have_attribute("data-kind", "unknown")
    expect(status(page)).to_contain_text("cancelled")


def test_the_interrupt_button_stops_a_search(notebook):
    search = (
        f"match3.solve(match3.parse({ENDLESS!r}), progress=lambda n: n > 1000 and print('deep'))"
    )
    page = notebook.run(EXPLORER, search)
    expect(page.locator(".jp-OutputArea-output", has_text="deep")).to_be_visible()
    notebook.command("notebook:interrupt-kernel")
    expect(page.locator(".jp-OutputArea-output", has_text="KeyboardInterrupt")).to_be_visible()
    assert notebook.ask(f"match3.solve(match3.parse({THREE_MOVES!r})).fewest") == 3


def test_nothing_is_clipped_in_a_narrow_pane(notebook):
    notebook.page.set_viewport_size({"width": 460, "height": 900})
    page = notebook.run(
        "pw.Explorer(match3, size=(20, 20))", "pw.Explorer(match3, size=(3, 3), max_moves=2)"
    )
    expect(page.locator(".pw-status[data-kind=solved]:visible")).to_have_count(2)
    for explorer in page.locator(".pw-explorer").all():
        assert explorer.evaluate("(e) => e.scrollWidth <= e.clientWidth")
        box = explorer.get_by_role("grid").first.bounding_box()
        assert box["x"] + box["width"] <= 460
        assert box["width"] == pytest.approx(box["height"], abs=1)
