"""pw.Experiment in JupyterLab, where the kernel referees."""

import os
import signal

import pytest
from playwright.sync_api import expect

import puzzlewidgets as pw
from puzzlewidgets import match3
from tests.browser import lab
from tests.browser.trials import (
    BOARDS,
    confirm,
    give_up,
    lines_of,
    on_trial,
    play,
    press,
    set_hidden,
)

STARTS = list(map(match3.parse, BOARDS))
# JupyterLab ignores Ctrl+S until the save before it has ended.
WATCH_SAVING = """() => {
  window.saved = false;
  jupyterapp.commands.commandExecuted.connect((_, { id, result }) => {
    if (id === "docmanager:save") result.then(() => (window.saved = true));
  });
}"""


def call(log, options=""):
    boards = f"map(match3.parse, {BOARDS})"
    return f"pw.Experiment([*{boards}], participant='<b>p01', log={str(log)!r}, {options})"


def test_it_covers_the_notebook_and_goes_on_after_a_reload_and_a_killed_kernel(notebook, tmp_path):
    log, (first, second) = tmp_path / "p01.jsonl", match3.solve(STARTS[0]).moves
    page = notebook.run(call(log, "trial_seconds=3600"), "print('THE ' + 'ANSWER')")
    expect(page.locator(".pw-counter")).to_contain_text("Practice")
    practice = match3.parse(lab.board(page).get_attribute("data-position"))
    play(page, practice, match3.solve(practice).moves)
    assert len(lines_of(log)) == 1
    press(page, "Start")
    on_trial(page, STARTS[0])
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    assert page.locator("dialog.pw-cover").bounding_box() == {"x": 0, "y": 0} | page.viewport_size
    half = play(page, STARTS[0], [first])
    assert lines_of(log)[-1]["move"] == str(first)

    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.reload()
    page.wait_for_function(lab.READY, timeout=120_000)
    confirm(page, "<b>p01")
    on_trial(page, half)
    play(page, half, [second])
    press(page, "Next puzzle")
    on_trial(page, STARTS[1])
    half = play(page, STARTS[1], match3.solve(STARTS[1]).moves[:1])

    os.kill(notebook.ask("__import__('os').getpid()"), signal.SIGKILL)
    expect(page.locator(".pw-notice")).to_contain_text("The kernel has stopped")
    assert list(pw.score(log)["outcome"]) == ["solved", "unfinished"]
    press(page, "Back to the notebook")
    expect(page.locator("dialog.pw-cover")).to_have_count(0)
    notebook.write(call(log, "trial_seconds=3600"), fresh=True).run()
    confirm(page, "<b>p01")
    on_trial(page, half)
    give_up(page)
    press(page, "Next puzzle")
    on_trial(page, STARTS[2])
    play(page, STARTS[2], match3.solve(STARTS[2]).moves)
    expect(page.locator("dialog.pw-cover h2")).to_have_text("Thank you")
    expect(page.locator(".pw-participant")).to_have_text("Participant: <b>p01")
    press(page, "Back to the notebook")
    expect(page.locator(".jp-OutputArea .pw-runner h2")).to_have_text("Thank you")
    scores, events = pw.score(log), [(x["trial"], x["event"]) for x in lines_of(log)[1:]]
    assert list(scores["outcome"]) == ["solved", "gave up", "solved"]
    assert list(scores["interrupted"]) == [True, True, False]
    assert {(1, "reloaded"), (2, "resumed")} <= set(events)
    notebook.errors.clear()  # JupyterLab's own, about the dead kernel


@pytest.mark.parametrize("begun", [False, True], ids=["not begun", "in a trial"])
def test_the_last_participants_experiment_takes_no_move_from_the_next(notebook, tmp_path, begun):
    def cell(name):
        boards = f"[*map(match3.parse, {BOARDS})]"
        return f"pw.Experiment({boards}, participant={name!r}, log={str(tmp_path)!r})"

    page = notebook.run(cell("p02"))
    expect(page.locator(".pw-participant")).to_have_text("Participant: p02")
    if begun:
        press(page, "Start")
        on_trial(page, STARTS[0])
        page.keyboard.press("Shift+Escape")
        expect(page.locator("dialog.pw-cover")).to_have_count(0)
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.evaluate(
        "(code) => jupyterapp.shell.currentWidget.model.sharedModel.cells[0].setSource(code)",
        cell("p03"),
    )
    notebook.run()
    expect(page.locator(".pw-participant")).to_have_text("Participant: p03")
    press(page, "Start")
    on_trial(page, STARTS[0])
    before = lines_of(tmp_path / "p02.jsonl")

    page.reload()
    page.wait_for_function(lab.READY, timeout=120_000)
    expect(page.locator(".pw-participant")).to_have_text("Are you p02?")
    for key in "Enter", "ArrowRight", "Space":
        page.keyboard.press(key)
    expect(page.locator(".pw-runner [role=grid]")).to_have_count(0)
    press(page, "I am someone else")
    expect(page.locator(".pw-runner")).to_contain_text("set up for p02")
    assert lines_of(tmp_path / "p02.jsonl") == before
    notebook.open(notebook.server.blank())  # the next test needs a page with nothing over it


def test_ctrl_s_saves_the_notebook_from_every_screen_and_no_other_shortcut_acts(notebook, tmp_path):
    page = notebook.run(call(tmp_path))

    def saves():
        page.keyboard.press("Control+Shift+c")
        page.evaluate(WATCH_SAVING)
        page.keyboard.press("Control+s")
        page.wait_for_function("window.saved")
        expect(page.locator(".jp-ModalCommandPalette")).to_be_hidden()

    page.locator(".pw-runner h2").click()
    saves()
    lab.board(page).focus()
    saves()
    press(page, "Start")
    on_trial(page, STARTS[0])
    saves()
    page.locator("dialog.pw-cover").click(position={"x": 2, "y": 2})
    saves()
    page.keyboard.press("Shift+Escape")
    expect(page.locator("dialog.pw-cover")).to_have_count(0)


def test_in_its_cell_it_fits_and_logs_a_hidden_tab(notebook, tmp_path):
    log = tmp_path / "p01.jsonl"
    notebook.page.set_viewport_size({"width": 1366, "height": 650})
    page = notebook.run(call(log, "fullscreen=False, practice=False"))
    press(page, "Start")
    on_trial(page, STARTS[0])
    lab.in_view(page, page.locator(".pw-runner"))
    expect(page.locator("dialog.pw-cover")).to_have_count(0)
    set_hidden(page, True)
    set_hidden(page, False)
    give_up(page)
    expect(page.locator(".pw-place")).to_have_text("You gave up.")
    assert [x["event"] for x in lines_of(log)[1:]] == ["shown", "hidden", "visible", "give up"]


def test_it_trades_no_styles_with_other_widgets(notebook, tmp_path):
    others = f"pw.SearchView({STARTS[0]!r})", f"pw.Explorer({STARTS[0]!r})"
    page = notebook.run(f"display({', '.join(others)}, {call(tmp_path, 'practice=False')})")
    expect(page.locator(".pw-explorer .pw-remark")).to_have_count(1)
    expect(page.locator(".pw-comparison .pw-bar")).to_have_count(4)
    press(page, "Start")
    bar = page.locator(".pw-runner .pw-bar")
    expect(bar).to_have_css("height", "48px")
    expect(bar).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator(".pw-comparison .pw-bar").first).to_have_css("height", "10px")
    expect(page.locator(".pw-explorer .pw-notice")).to_have_css("border-top-width", "0px")
