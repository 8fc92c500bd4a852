import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from puzzlewidgets import blockgrid, match3
from tests.browser.lab import board, button, cell, drag, in_view, lay, status
from tests.cases import ENDLESS, THREE_MOVES

EXPLORER = "explorer = pw.Explorer(match3); explorer"


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.get_by_label("Puzzle text").click()
    page.keyboard.press("ControlOrMeta+v")


def copied(page, name="Copy"):
    button(page, name).click()
    expect(button(page, "Copied")).to_be_visible()
    expect(button(page, name)).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    shown = ".pw-stepper" if name == "Solution" else ".pw-player" if name == "Play" else ".pw-shelf"
    page.locator(f"{shown}:visible").first.wait_for()


def shows(page, text):
    expect(board(page)).to_have_attribute(
        "data-position", text if isinstance(text, re.Pattern) else str(text)
    )


def all_in_view(page, *more):
    """The board, its status line, its buttons and its caption."""
    view = page.locator(".pw-stepper:visible, .pw-surface:visible").first
    in_view(page, status(page), board(page), view, *more)
    assert board(page).locator(".pw-cell").first.bounding_box()["width"] >= 14


def test_the_server_asks_for_its_token(server):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{server.url}/api/contents")


def test_the_first_cell_leaves_sliders_board_and_play_button_in_view(notebook):
    page = notebook.page
    page.set_viewport_size({"width": 1440, "height": 900})
    notebook.open("notebooks/01_explore.ipynb")
    page.evaluate("jupyterapp.shell.expandLeft()")  # as a newcomer has it
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    expect(status(page)).to_contain_text("Solved in 3 moves", timeout=120_000)
    expect(page.get_by_role("slider", name="Moves")).to_be_visible()
    play = page.locator(".pw-stepper").get_by_label("Play")
    for part in page.locator(".pw-controls"), status(page), board(page), play:
        expect(part).to_be_in_viewport(ratio=0.999)
    expect(page.get_by_role("heading", name="Explore match-3")).to_be_in_viewport(ratio=0.999)
    assert board(page).locator(".pw-cell").first.bounding_box()["width"] >= 40


def test_the_first_notebook_from_sliders_to_the_empty_board(notebook):
    page = notebook.open("notebooks/01_explore.ipynb").run()
    explorer = page.locator(".pw-explorer")
    expect(status(page)).to_contain_text("Solved in 3 moves")
    for name in "Rows", "Columns", "Colors", "Blocks", "Moves":
        expect(explorer.get_by_role("slider", name=name)).to_be_visible()
    notebook.drag_slider("colors", 6, 2, 4)
    notebook.drag_slider("max_moves", 2)
    settings = {"size": (6, 7), "blocks": 32, "colors": 4, "min_moves": 2, "max_moves": 2}
    puzzle = match3.generate(**settings, seed=6)
    expect(board(page)).to_have_attribute("data-position", str(puzzle))
    assert notebook.ask("explorer.position") == str(puzzle)

    seen, forward = [str(puzzle)], explorer.get_by_label("Forward")
    while forward.get_attribute("aria-disabled") == "false":
        forward.click()
        seen.append(board(page).get_attribute("data-position"))
    assert list(dict.fromkeys(seen)) == [str(each) for each in match3.solve(puzzle).positions]
    expect(explorer.locator(".pw-block:not(.pw-gone)")).to_have_count(0)
    explorer.get_by_role("button", name="New puzzle").click()
    other = match3.generate(**settings, seed=7)
    expect(board(page)).to_have_attribute("data-position", str(other))


def test_keys_scrubber_and_play_work_while_the_kernel_is_busy(notebook):
    stepper = f"pw.Stepper(match3.solve(match3.parse({THREE_MOVES!r})))"
    page = notebook.run(stepper)
    notebook.page.evaluate(
        """() => { jupyterapp.shell.currentWidget.sessionContext.session.kernel
                   .requestExecute({ code: "__import__('time').sleep(99)", stop_on_error: false })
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
    notebook.command("notebook:interrupt-kernel")  # or the next test waits out the sleep


def test_copy_paste_errors_and_cancel(notebook):
    page = notebook.run("explorer = pw.Explorer(match3, time_limit=None); explorer")
    expect(status(page)).to_have_attribute("data-kind", "solved")
    dealt = notebook.ask("explorer.position")
    assert copied(page) == dealt
    paste(page, "<b>R</b>")
    expect(status(page)).to_contain_text("'<' at row 0, column 0")
    expect(page.get_by_label("Puzzle text").first).to_have_value("<b>R</b>")
    assert copied(page) == dealt
    paste(page, "R...\nR..R")
    expect(status(page)).to_contain_text("Solved in 2 moves")
    paste(page, "R...R...R")
    expect(status(page)).to_contain_text("Solved in 6 moves")
    expect(page.get_by_text("This is your own puzzle")).to_be_visible()
    for name, value in {"rows": "1", "columns": "9", "blocks": "3", "max_moves": "6"}.items():
        expect(page.locator(f".pw-input-{name} .widget-readout")).to_have_text(value)
    notebook.drag_slider("max_moves", 3)
    expect(status(page)).to_contain_text("Impossible within 3 moves")
    button(page, "Look further").click()
    expect(status(page)).to_contain_text("Solved in 6 moves")
    button(page, "Last").click()
    shows(page, ".........")
    assert (copied(page), copied(page, "Copy start")) == (".........", "R...R...R")
    paste(page, ENDLESS)
    expect(page.locator(".pw-stage:visible")).to_have_css("opacity", "0.4")
    expect(status(page)).to_contain_text(re.compile(r"Searching: [\d,]+ positions"))
    status(page).get_by_role("button", name="Cancel").click()
    expect(status(page)).to_have_attribute("data-kind", "unknown")
    expect(status(page)).to_contain_text("cancelled")
    expect(page.locator(".pw-stage:visible")).to_have_css("opacity", "1")


def test_a_typed_number_is_never_changed_in_silence(notebook):
    def corrects(box, typed, sentence):
        box.click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".pw-correction:visible")).to_have_text([sentence] if sentence else [])

    page = notebook.run("e = pw.Explorer(match3, size=(3, 4), mode='any'); e")
    rows, blocks = (page.locator(f".pw-input-{x} .widget-readout") for x in ("rows", "blocks"))
    corrects(blocks, "40", "Blocks is 12, since 40 does not fit the other settings.")
    corrects(rows, "99", "Rows goes from 3 to 20, so 99 became 20.")
    corrects(rows, "x", "Rows takes a number. It is now 20.")
    corrects(rows, "99", "Rows goes from 3 to 20, so 99 became 20.")
    notebook.ask(f"e.load({THREE_MOVES!r})")
    expect(page.locator(".pw-correction:visible")).to_have_count(0)
    corrects(rows, "5", "")
    corrects(page.get_by_label("Seed"), "2.5", "Seed cannot be 2.5, so it became 2.")
    open_tab(page, "Enter your own")
    corrects(
        page.get_by_role("spinbutton", name="Rows"),
        "99",
        "Rows goes from 1 to 30, so 99 became 30.",
    )
    expect(board(page).locator(".pw-row")).to_have_count(30)

    page = notebook.run("pw.Explorer(kanoodle, pieces=0, outline='triangle')")
    corrects(
        page.get_by_role("spinbutton", name="Solution"),
        "2.5",
        "Solution cannot be 2.5, so it became 3.",
    )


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
        for part in explorer, *explorer.locator(".lm-TabBar-tabLabel").all():
            assert part.evaluate("(e) => e.scrollWidth <= e.clientWidth")
        box = explorer.get_by_role("grid").first.bounding_box()
        assert box["x"] + box["width"] <= 460
        assert box["width"] == pytest.approx(box["height"], abs=1)


def test_advice_names_the_sliders_beside_a_dimmed_board(notebook):
    page = notebook.run("pw.Explorer(match3, colors=4, blocks=10)")
    expect(status(page)).to_contain_text("Set Blocks to 12 or Colors to 3")
    expect(page.locator(".pw-stage:visible")).to_have_css("opacity", "0.4")


def test_settings_that_nothing_meets_give_the_nearest_puzzle(notebook):
    page = notebook.run("pw.Explorer(match3, size=(3, 3), blocks=6, colors=2, max_moves=10)")
    expect(page.locator(".pw-remark")).to_contain_text(re.compile(r"tried: Moves \d, not 10"))
    expect(status(page)).to_have_attribute("data-kind", "solved")
    button(page, "Keep looking").click()
    expect(status(page)).to_contain_text(re.compile(r"[\d,]+ boards tried"))
    button(page, "Cancel").click()
    expect(status(page)).to_have_attribute("data-kind", "solved")


def test_typed_text_and_a_pasted_puzzle_have_a_way_back(notebook):
    page = notebook.run(EXPLORER)
    text = page.get_by_label("Puzzle text")
    paste(page, THREE_MOVES)
    shows(page, THREE_MOVES)
    text.fill("RR.")
    button(page, "New puzzle").click()
    button(page, "Bring back my text").click()
    expect(text).to_have_value("RR.")
    button(page, "Back to your last puzzle").click()
    shows(page, THREE_MOVES)
    page.get_by_text("Rules", exact=True).click()
    page.locator(".pw-input-vertical").get_by_role("button", name="On").click()
    shows(page, f"{THREE_MOVES} vertical=true")
    expect(page.get_by_text(re.compile("^Rules: .* on"))).to_be_visible()


def test_draw_a_board_undo_a_stroke_and_play_it(notebook):
    page = notebook.run("explorer = pw.Explorer(match3, size=(3, 5), max_moves=2); explorer")
    open_tab(page, "Enter your own")
    shows(page, "...../...../.....")
    top = board(page).bounding_box()["y"]
    drag(page, cell(page, (2, 0)), cell(page, (2, 4)))
    expect(status(page)).to_contain_text("already made")
    assert board(page).bounding_box()["y"] == top
    button(page, "Undo").click()
    shows(page, "...../...../.....")
    button(page, "Redo").click()
    assert copied(page) == "...../...../RRRRR"
    expect(page.locator("textarea:visible").and_(page.locator(".pw-panel *"))).to_have_count(1)
    button(page, "Erase").click()
    for column in 2, 4:
        cell(page, (2, column)).click()
    expect(status(page)).to_contain_text("in 1 move. There is only one shortest solution")
    button(page, "Play this").click()
    expect(page.locator(".pw-player .pw-status")).to_contain_text("Can be won in 1 move")
    assert notebook.ask("explorer.position") == "...../...../RR.R."
    button(page, "New puzzle").click()
    expect(button(page, "Back to your last puzzle")).to_be_visible()
    open_tab(page, "Enter your own")
    shows(page, "...../...../RR.R.")


def test_a_reopened_drawing_is_the_puzzle_on_the_play_tab(notebook):
    page = notebook.run(EXPLORER)
    open_tab(page, "Enter your own")
    paste(page, THREE_MOVES)
    shows(page, THREE_MOVES)
    button(page, "Back").click()
    expect(page.locator(".pw-stepper")).to_be_visible()
    open_tab(page, "Enter your own")
    shows(page, THREE_MOVES)
    open_tab(page, "Play")
    expect(page.locator(".pw-player [role=grid]")).to_have_attribute("data-position", THREE_MOVES)


def test_a_look_at_the_editor_keeps_the_campaigns_saved_moves(notebook):
    code = "pw.Explorer(blockgrid, play=True)"
    level = blockgrid.chapters()[3][0]
    first = blockgrid.solve(level).moves[0]
    page = notebook.run(code)
    button(page, "Chapter 4, 0 of 20 done").click()
    shows(page, level)
    lay(page, level.gesture(first))
    shows(page, level.play(first))
    open_tab(page, "Enter your own")
    open_tab(page, "Play")
    expect(page.locator(".pw-campaign")).to_be_visible()
    notebook.write(code, fresh=True).run()
    shows(page, level.play(first))


def test_the_editor_has_controls_of_its_own(notebook):
    page = notebook.run(EXPLORER)
    open_tab(page, "Enter your own")
    paste(page, THREE_MOVES)
    expect(page.get_by_role("slider")).to_have_count(1)
    notebook.drag_slider("max_moves", 2)
    expect(status(page)).to_contain_text("Impossible within 2 moves")
    button(page, "Back").click()
    expect(page.locator(".pw-input-max_moves:visible .widget-readout")).to_have_text("4")


def test_down_stays_in_the_set_browser(notebook):
    texts = ["RR.R", "R.R.R", THREE_MOVES]
    page = notebook.run(f"pw.SetBrowser(pw.tabulate([*map(match3.parse, {texts})]))", "'below'")
    expect(page.locator(".jp-OutputArea-output", has_text="below")).to_be_visible()
    shows(page, texts[0])
    page.locator(".pw-picker option").first.click()
    for text in texts[1:]:
        page.keyboard.press("ArrowDown")
        shows(page, text)


@pytest.mark.parametrize("game", ["match3", "kanoodle", "blockgrid"])
def test_each_tab_fits_a_laptop_and_a_half_width_window(notebook, game):
    page = notebook.run(f"pw.Explorer({game})")
    for tab in "Solution", "Play", "Enter your own":
        open_tab(page, tab)
        for width in 1366, 700:
            page.set_viewport_size({"width": width, "height": 650})
            tool = ".pw-shelf" if tab == "Enter your own" else ".pw-controls"
            all_in_view(page, page.get_by_role("tab", name=tab), page.locator(tool))


@pytest.mark.parametrize(
    "code",
    [
        "pw.Player(match3.generate(size=(12, 12), seed=1), edit=True)",
        "pw.SetBrowser(pw.tabulate(blockgrid.chapters()[5]))",
    ],
)
def test_the_editor_and_the_set_browser_fit(notebook, code):
    page = notebook.run(code)
    for width in 1366, 700:
        page.set_viewport_size({"width": width, "height": 650})
        all_in_view(page, page.locator(".pw-shelf, .pw-picker"))


@pytest.mark.parametrize("game", ["match3", "kanoodle", "blockgrid"])
def test_no_label_and_no_piece_to_pick_is_cut_off(notebook, game):
    page = notebook.run(f"pw.Explorer({game})")
    expect(status(page)).to_have_attribute("data-kind", re.compile("solved|impossible"))
    for fold in page.locator(".jupyter-widget-Collapse-header:visible").all():
        fold.click()
    parts = page.locator(".pw-controls .widget-label:visible, .pw-spare:visible")
    cut = """(parts) => parts
        .filter((x) => x.scrollWidth > x.clientWidth || x.scrollHeight > x.clientHeight + 2)
        .map((x) => x.textContent || x.className)"""
    for tab in "Solution", "Enter your own":
        open_tab(page, tab)
        for width in 460, 1366:
            page.set_viewport_size({"width": width, "height": 650})
            assert parts.count() > 0
            assert parts.evaluate_all(cut) == []


def test_a_step_that_arrives_late_does_not_move_the_next_solution(notebook):
    page = notebook.run(
        f"stepper = pw.Stepper(match3.solve(match3.parse({THREE_MOVES!r}))); stepper"
    )
    shows(page, THREE_MOVES)
    page.evaluate(
        """(code) => { jupyterapp.shell.currentWidget.sessionContext.session.kernel
                       .requestExecute({ code }) }""",
        "__import__('time').sleep(3); stepper.show(match3.solve(match3.parse('R.R.R')))",
    )
    page.locator(".pw-stepper").get_by_label("Last").click()
    expect(board(page).locator(".pw-cell")).to_have_count(5)
    page.wait_for_timeout(1000)
    shows(page, "R.R.R")
    assert notebook.ask("stepper.index") == 0
    page.locator(".pw-stepper").get_by_label("Last").click()
    page.wait_for_timeout(1000)
    assert notebook.ask("stepper.position") == "....."
