"""Widgets on a page so busy that their scripts load after anywidget has stopped waiting."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.lab import board, button, cell, drag, status
from tests.lesson.course import SECOND

# anywidget loads each script from a blob. This makes each take longer than its two seconds.
STALL = """() => {
    const usual = URL.createObjectURL;
    window.endStall = () => (URL.createObjectURL = usual);
    const wait = "await new Promise((done) => setTimeout(done, 2200));";
    URL.createObjectURL = (blob) => usual(new Blob([wait, blob], { type: blob.type }));
}"""


@contextmanager
def starting_late(notebook, code):
    page = notebook.write(code).page
    page.evaluate(STALL)
    try:
        notebook.command("notebook:run-all-cells")
        yield page
    finally:
        page.evaluate("void endStall()")


def test_widgets_that_start_late_catch_up_and_keep_listening(notebook):
    code = "view = pw.SearchView(match3.parse('.RR/.BB/.BR'))\nview"
    with starting_late(notebook, code) as page:
        expect(status(page)).to_contain_text("Solved in 3 moves")
    expect(board(page)).to_have_attribute("data-position", ".RR/.BB/.BR")
    expect(page.locator(".pw-comparison tr")).to_have_count(5)

    notebook.ask("setattr(view, 'position', match3.parse('RR.R'))")
    expect(board(page)).to_have_attribute("data-position", "RR.R")
    expect(status(page)).to_contain_text("Solved in 1 move")


def test_an_explorer_that_starts_late_can_be_played(notebook):
    with starting_late(notebook, "explorer = pw.Explorer(match3, seed=1)\nexplorer") as page:
        expect(status(page)).to_contain_text("Solved in", timeout=120_000)
    first = notebook.ask("explorer.position")
    expect(board(page)).to_have_attribute("data-position", first)
    button(page, "New puzzle").click()
    expect(board(page)).not_to_have_attribute("data-position", first)


def test_a_player_that_starts_late_hears_the_kernel(notebook):
    """Its board's script exports a function that makes the widget, where others export it."""
    with starting_late(notebook, "pw.Player(match3.parse('RR.R'))") as page:
        expect(status(page)).to_contain_text("Can be won", timeout=120_000)
        expect(board(page)).to_have_attribute("data-position", "RR.R")
    drag(page, cell(page, (0, 3)), cell(page, (0, 2)))
    expect(board(page)).to_have_attribute("data-position", "....")


def test_run_all_fills_every_search_view_on_a_slow_page(notebook):
    page = notebook.open(f"notebooks/{SECOND.name}").page
    count = SECOND.read_text(encoding="utf-8").count("pw.SearchView(")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 20})
    try:
        notebook.command("notebook:run-all-cells")
        expect(page.locator(".pw-search-view")).to_have_count(count, timeout=240_000)
    finally:
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    for view in page.locator(".pw-search-view").all():
        expect(view.locator(".pw-comparison")).to_contain_text("A*", timeout=120_000)
        expect(view.locator("[role=grid]")).to_have_attribute("data-position", re.compile("."))
