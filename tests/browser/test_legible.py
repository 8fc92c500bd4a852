"""Every screen can be read and pressed, on a laptop and on a phone."""

import re

import pytest
from playwright.sync_api import expect

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from tests.browser import lab, trials
from tests.browser.lab import board, button, cell, in_view, status

LAPTOP, NARROW = {"width": 1366, "height": 650}, {"width": 700, "height": 650}
PHONE = {"width": 390, "height": 844}

# Each text that is under 12 px or cut off, and each status line that has outgrown its slot.
FAULTS = """() => {
    const faults = new Set();
    const seen = (node) => node.checkVisibility({ visibilityProperty: true });
    const size = (node, part) => parseFloat(getComputedStyle(node, part).fontSize);
    for (const node of document.querySelectorAll(".pw-widget *, .pw-panel *")) {
        if (!seen(node) || node.closest("svg")) continue; // a drawing has units of its own
        for (const part of ["::before", "::after"]) {
            const { content, display } = getComputedStyle(node, part);
            const written = /\\w|✓/.test(content) && content !== "none" && display !== "none";
            if (written && size(node, part) < 12) faults.add(`small: ${node.className}${part}`);
        }
        const text = [...node.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE);
        if (!text.some((child) => child.data.trim()) || node.matches("textarea")) continue;
        if (size(node) < 12) faults.add(`small: ${node.className} ${node.textContent}`);
        const box = node.closest(".pw-caption, .pw-story") ?? node;
        const hides = getComputedStyle(box).overflowY !== "visible";
        if (hides && box.scrollHeight > box.clientHeight + 4) faults.add(`cut: ${box.textContent}`);
    }
    for (const line of document.querySelectorAll(".pw-status")) {
        const overhangs = line.offsetHeight > line.parentElement.offsetHeight;
        if (overhangs) faults.add(`long: ${line.textContent}`);
    }
    return [...faults];
}"""
TOO_SMALL_FOR_A_FINGER = """() => {
    const parts = ":is(.pw-surface, .pw-stepper, .pw-shelf, .pw-status, .pw-text, .pw-runner)";
    const all = document.querySelectorAll(`${parts} :is(button, select, [type=number])`);
    const least = (node) => Math.min(node.offsetWidth, node.offsetHeight);
    const small = [...all].filter((node) => node.checkVisibility() && least(node) < 44);
    return small.map((node) => node.ariaLabel ?? node.textContent);
}"""
SETTLED = "new Promise((done) => setTimeout(() => requestAnimationFrame(done), 150))"
TITLES = "[...document.querySelectorAll('.pw-widget [title]')].map((node) => node.title).join()"

ENTERED = blockgrid.parse("/".join(["." * 8] * 7 + ["###....."]) + " goal=place")
SCREENS = {  # each widget, and what it says once it is ready
    "pw.Player(match3.generate(size=(12, 12), seed=1))": "Can be won",
    "pw.Player(match3.parse('R.R.R'), max_moves=1)": "Impossible within",
    "pw.Player(match3.parse('R.R.R'), time_limit=0)": "unknown",
    "pw.Player(match3.parse('RR.R/BB.R'), edit=True)": "Impossible",
    "pw.Player(match3.generate(seed=1), edit=True)": "Random moves",
    "pw.Player(kanoodle.shake(pieces=3, seed=6))": "2 solutions",
    "pw.Player(kanoodle.generate(outline='pyramid', seed=0))": "Can be won",
    "pw.Player(blockgrid.parse('#../.../... #'))": "Impossible",
    "pw.Player(blockgrid.parse('#../.../... #'), edit=True)": "Place every piece",
    "pw.Stepper(kanoodle.solve(kanoodle.generate(outline='pyramid', seed=0)))": "No order",
    "pw.Explorer(match3.parse('R.R.R'), max_moves=1)": "Impossible within",
    "pw.Explorer(match3, blocks=6, colors=2, max_moves=1, mode='any')": "within 1 move|in 1 move",
    "pw.Explorer(blockgrid.parse('#../.../... #'))": "Impossible",
    "pw.Explorer(match3, blocks=60, max_moves=1, time_limit=0)": "Keep looking",
    "pw.Explorer(blockgrid)": "Solved in",
    "pw.Explorer(kanoodle)": "Solution",
    "pw.SweepView(match3, x='blocks', y='colors', samples=2)": r"\d+ boards: ",
    "pw.SearchView(match3.parse('R.R.R'))": "Solved in",
}


def faults_at_each_size(page):
    faults = []
    for size in LAPTOP, NARROW, PHONE:
        page.set_viewport_size(size)
        page.evaluate(SETTLED)
        faults += [f"{size['width']} px wide, {fault}" for fault in page.evaluate(FAULTS)]
    return faults


@pytest.mark.parametrize("widget", SCREENS)
def test_no_text_in_a_widget_is_small_or_cut_off(notebook, widget):
    page = notebook.run(widget)
    output = page.locator(".jp-OutputArea").first
    expect(output).to_contain_text(re.compile(SCREENS[widget]), timeout=90_000)
    assert faults_at_each_size(page) == []


BAD_TEXTS = {  # those with the longest errors
    "match3": ["RRR.", "R./..", "R.R/R", "R?R.", " R R\n R  R"],
    "kanoodle": ["../..\n\n.../.../...", "..../....", "." * 70, "AAA" + "." * 52, "?" * 55],
    "blockgrid": ["##/.. #", "../.. ####", "..../....\n\n##\n ## #\n#", "# ./. . #"],
}


@pytest.mark.parametrize("game", BAD_TEXTS)
def test_the_error_for_a_bad_text_fits_the_status_line(notebook, game):
    page = notebook.run(f"explorer = pw.Explorer({game}); explorer")
    faults = []
    for text in BAD_TEXTS[game]:
        error = notebook.ask(f"(explorer.load({text!r}), explorer.text.error)[1]")
        assert error, text
        expect(status(page)).to_contain_text(error)
        faults += faults_at_each_size(page)
    assert faults == []


def test_a_message_of_any_length_is_whole_and_on_top(notebook):
    page = notebook.run("player = pw.Player(match3.parse('R.R.R'), assist=False); player")
    notebook.ask(f"player.status.show('error', {'A long sentence. ' * 30!r})")
    text = page.locator(".pw-status-text")
    expect(text).to_contain_text("A long sentence.")
    expect(text).to_have_css("font-size", "12px")
    last_line_shows = """(text) => {
        const { left, bottom } = text.getBoundingClientRect();
        return document.elementFromPoint(left + 2, bottom - 4) === text;
    }"""
    assert text.evaluate(last_line_shows)


@pytest.mark.parametrize("game", ["match3", "kanoodle", "blockgrid"])
def test_a_touch_screen_has_large_buttons_and_no_talk_of_keys(notebook, game):
    notebook.page.set_viewport_size(PHONE)
    page = notebook.run(f"pw.Player({game}.generate(seed=1))")
    for name, view in [
        ("Show solution", ".pw-stepper"),
        ("Back to play", ".pw-surface"),
        ("Edit", ".pw-editor .pw-surface"),
    ]:
        button(page, name).tap()
        expect(page.locator(view).first).to_be_visible()
        page.evaluate(SETTLED)
        assert page.evaluate(TOO_SMALL_FOR_A_FINGER) == []
        words = page.locator(".pw-player").inner_text() + page.evaluate(TITLES)
        assert not re.search(r"(?i)click|\bkeys?\b|\benter\b|\((Esc|Space|U)\)", words)


@pytest.mark.parametrize("touch", [False, True])
def test_a_saved_page_is_legible_and_speaks_to_its_screen(browser, tmp_path, touch):
    starts = [kanoodle.generate(outline="pyramid", seed=0), kanoodle.generate(seed=0)]
    for start in *starts, match3.generate(size=(12, 12), seed=1), blockgrid.generate(seed=1):
        pw.save([start], tmp_path / "task.html")
        with browser.new_page(has_touch=touch) as page:
            page.goto((tmp_path / "task.html").as_uri())
            page.get_by_role("textbox").fill("p01")
            page.keyboard.press("Enter")
            words = page.locator(".pw-introduction").inner_text()
            assert ("tap it" in words, "arrow keys" in words) == (touch, not touch)
            assert faults_at_each_size(page) == []
            trials.press(page, "Start")
            trials.on_trial(page, start)
            assert faults_at_each_size(page) == []
            assert not touch or page.evaluate(TOO_SMALL_FOR_A_FINGER) == []


def pick_three(page):
    for number, shape in enumerate(["#####", "##", "##/##"], 1):
        page.locator(f".pw-spare button[value='{shape}']").tap()
        expect(page.locator(".pw-entered button")).to_have_count(number)
    expect(status(page)).to_contain_text("Can be won in 3 moves")


@pytest.mark.parametrize("widget", ["pw.Player({!r}, edit=True)", "pw.Explorer({!r})"])
def test_a_phone_follows_a_game_of_blockgrid_three_pieces_at_a_time(notebook, widget):
    notebook.page.set_viewport_size(PHONE)
    page = notebook.run(widget.format(ENTERED))
    if "Explorer" in widget:
        page.get_by_role("tab", name="Enter your own").tap()
    pick_three(page)
    in_view(page, status(page), board(page), page.locator(".pw-piece-picker"))
    assert cell(page, (0, 0)).bounding_box()["width"] >= 24

    position = blockgrid.parse(page.locator(".pw-text textarea").input_value())
    button(page, "Play this").tap()
    expect(page.locator("button.pw-piece:not(.pw-brush):visible")).to_have_count(3)
    for move in blockgrid.solve(position).moves:
        lab.lay(page, position.gesture(move))
        position = position.play(move)
        expect(board(page)).to_have_attribute("data-position", str(position))
    button(page, "Next pieces").tap()
    expect(status(page)).to_contain_text("Pick the pieces")
    expect(board(page)).to_have_attribute("data-position", str(position))
    pick_three(page)

    position = blockgrid.parse(page.locator(".pw-text textarea").input_value())
    for name in ["Solve"] if "Explorer" in widget else ["Play this", "Show solution"]:
        button(page, name).tap()
    button(page, "Next pieces").tap()
    expect(status(page)).to_contain_text("Pick the pieces")
    end = blockgrid.solve(position).positions[-1]
    expect(board(page)).to_have_attribute("data-position", str(end))
