"""The notebooks of a built site, in JupyterLite."""

import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

from puzzlewidgets.lesson.handout import student_copy
from tests.browser import file_host, lab
from tests.lesson import bank
from tests.lesson.course import ANSWERS, FIRST, HOMEWORK, ROOT, SECOND, SITES_KERNEL, folded

ANSWER = """(answers) => {
    for (const cell of jupyterapp.shell.currentWidget.model.sharedModel.cells) {
        const blank = /def (\\w+)\\(.*\\):\\n    return \\.\\.\\./;
        cell.source = cell.source.replace(blank, (_, name) => answers[name]);
    }
}"""
LESSON = "from puzzlewidgets import lesson\n"
ENDLESS = "def bfs(board):\n    while True: pass\n"
BOTTOMLESS = """import functools
@functools.cache
def count_lines(board, n):
    return count_lines(board, n - 1)
"""


@pytest.fixture(scope="module")
def shared_visitor(browser, site):
    with file_host.serve(site) as host:
        opened = file_host.Visitor(browser, host)
        yield opened
        opened.close()


@pytest.fixture
def visitor(shared_visitor):
    yield shared_visitor
    assert shared_visitor.strays == []


@pytest.fixture
def scratch(visitor):
    """A running kernel, with a notebook whose cells a test may replace."""
    if not visitor._kernel():
        visitor.open("01_explore.ipynb")
    return visitor


def all_of(outputs, kind):
    return [output for cell in outputs for output in cell if output["output_type"] == kind]


def printed(outputs):
    return "".join("".join(output["text"]) for output in all_of(outputs, "stream"))


def assert_all_is_well(page, outputs, widgets):
    assert all_of(outputs, "error") == []
    assert [x for x in all_of(outputs, "stream") if x["name"] == "stderr"] == []
    expect(page.locator(".jp-OutputArea-output:has(.pw-widget):visible")).to_have_count(widgets)
    expect(page.locator(".pw-status[data-kind=busy]")).to_have_count(0, timeout=file_host.SLOW)
    expect(page.locator(".pw-status[data-kind=error]")).to_have_count(0)


def pictures(page):
    images = page.locator(".jp-OutputArea-output > img:visible")
    return images.evaluate_all("(images) => images.filter((image) => image.naturalWidth).length")


def marks(notebook):
    return [cell.metadata["nbgrader"] for cell in notebook.cells if "nbgrader" in cell.metadata]


def test_the_site_holds_the_students_copies(site):
    files = sorted((site / "notebooks/files").iterdir())
    assert [file.name[:2] for file in files] == ["01", "02", "09"]
    for file in files:
        original = (ROOT / "notebooks" / file.name).read_text(encoding="utf-8")
        assert file.read_text(encoding="utf-8") == student_copy(original)


def test_the_front_pages_link_opens_the_explorer(visitor):
    page = visitor.page
    page.goto(visitor.server.url)
    page.get_by_role("link", name="Explore in code").click()
    outputs = visitor.wait_for_kernel().run_all()
    assert_all_is_well(page, outputs, widgets=3)
    assert pictures(page) == 1
    expect(lab.status(page)).to_contain_text("Solved in 3 moves")
    visitor.drag_slider("max_moves", 2)
    expect(lab.status(page)).to_contain_text("Solved in 2 moves")


def test_on_a_phone_the_file_browser_makes_room_for_the_notebook(browser, visitor):
    phone = file_host.Visitor(browser, visitor.server, viewport={"width": 390, "height": 844})
    page = phone.open(FIRST.name).page
    expect(page.locator("#filebrowser")).to_be_hidden()
    assert page.locator(".jp-Notebook").bounding_box()["width"] > 280
    page.get_by_role("tab", name="File Browser").click()
    page.locator(".jp-DirListing-item", has_text="09").dblclick()
    expect(page).to_have_title(re.compile("09"))
    phone.close()


def test_a_wrong_answer_shows_its_board_and_an_endless_one_is_stopped(scratch):
    check = "\nlesson.check_bfs(bfs)"
    answers = ["def bfs(board):\n    return []", ENDLESS, bank.BLOCKING]
    scratch.write(LESSON, *(answer + check for answer in answers))
    _, wrong, endless, blocking = scratch.run_all()
    assert "✗" in printed([wrong])
    assert "did not end" in printed([endless])
    assert "waits for something" in printed([blocking])
    assert pictures(scratch.page) == 3

    page = scratch.run(f"{ENDLESS}pw.SearchView(match3.parse('RR.R'), algorithm=bfs)")
    expect(lab.status(page)).to_contain_text("stopped", timeout=file_host.SLOW)


def test_an_endless_cell_is_stopped_and_the_next_one_runs(scratch):
    scratch.write("import cell_limit; cell_limit.SECONDS = 1", f"{ENDLESS}bfs(None)")
    [error] = all_of(scratch.run_all(), "error")
    assert error["traceback"][0].startswith("This cell was stopped after 1 s.")
    scratch.write("import cell_limit; cell_limit.SECONDS = 30\nfor n in range(3): print(n)")
    assert printed(scratch.run_all()).split() == ["0", "1", "2"]


@pytest.mark.parametrize("show", ["print('here', board)", "display(1)"])
def test_an_endless_loop_that_prints_leaves_the_page_alive_and_gets_its_verdict(scratch, show):
    scratch.write(LESSON + ENDLESS.replace("pass", show), "lesson.check_bfs(bfs)", "print('next')")
    _, check, after = scratch.run_all()
    _, end = printed([check]).split("only its end follows")
    assert "✗" in end
    assert len(end) < 2000
    assert len(check) < 300
    assert printed([after]) == "next\n"


def test_none_is_null_in_a_widgets_messages_both_ways(scratch):
    script = """export default { render({ model, el }) {
        el.className = "pw-widget";
        el.textContent = JSON.stringify(model.get("value"));
        model.set("value", { back: [null] });
        model.save_changes();
    } }"""
    page = scratch.run(
        "import anywidget, traitlets\n"
        "class Echo(anywidget.AnyWidget):\n"
        f"    _esm = {script!r}\n"
        "    value = traitlets.Dict({'out': None}).tag(sync=True)\n"
        "echo = Echo(); echo"
    )
    expect(page.locator(".pw-widget:visible")).to_have_text('{"out":null}')
    assert scratch.ask("repr(echo.value)") == "{'back': [None]}"


def test_endless_recursion_through_a_cache_is_an_ordinary_error(scratch):
    scratch.write(LESSON + BOTTOMLESS, "lesson.check_lines(count_lines)", "count_lines(1, 2)")
    _, check, [error] = scratch.run_all()
    assert "The recursion never reaches" in printed([check])
    assert "maximum recursion depth" in error["evalue"]


def test_a_cell_and_its_check_run_while_a_students_search_is_paused(scratch):
    slow = ANSWERS["bfs"].replace("while queue:", "while queue and sum(range(300_000)):")
    view = "view = pw.SearchView(match3.generate(min_moves=5, seed=1), algorithm=bfs); view"
    page = scratch.run(f"import sys\nfrom collections import deque\n{slow}", view)
    expect(lab.status(page)).to_have_attribute("data-kind", "busy")
    assert scratch.ask("sys.gettrace()") is None
    assert "did not end" in scratch._execute(f"{LESSON}{ENDLESS}lesson.check_bfs(bfs)")
    lab.status(page).get_by_role("button", name="Cancel").click()
    expect(lab.status(page)).to_contain_text("cancelled")


def test_a_saved_page_appears_among_the_files(scratch):
    scratch.write("pw.save(match3.parse('RR.R'), 'mine.html', mode='solution')")
    assert scratch.run_all() == [[]]
    read = "async () => (await jupyterapp.serviceManager.contents.get('mine.html')).size"
    assert scratch.page.evaluate(read) > 10_000


def test_a_name_that_needs_pandas_says_so_in_one_line(scratch):
    [error] = all_of(scratch.write("pw.sweep").run_all(), "error")
    [line] = error["traceback"]
    assert re.search("pw.sweep needs .* full install", line)


@pytest.mark.parametrize(
    ("path", "widgets", "charts"), [(FIRST, 6, 3), (SECOND, 8, 0)], ids=["first", "second"]
)
def test_every_cell_and_exercise_of_a_lesson_works(visitor, path, widgets, charts):
    page = visitor.open(path.name).page
    page.evaluate(ANSWER, folded(path))
    outputs = visitor.run_all()
    assert_all_is_well(page, outputs, widgets)
    checks = path.read_text(encoding="utf-8").count("lesson.check_")
    assert printed(outputs).count("✓") == checks >= 3
    assert pictures(page) == charts
    expect(page.locator(".pw-search-view .pw-status").last).to_contain_text("Solved in")
    if path == SECOND:
        winner = page.locator(".jp-RenderedHTML > table:visible tbody tr").first
        expect(page.locator("tr", has_text="No overshoot")).to_have_count(3)
        expect(winner).to_contain_text("mine")


def test_homework_is_uploaded_survives_a_reload_and_downloads_for_nbgrader(visitor, tmp_path):
    page = visitor.open("01_explore.ipynb").page
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").click()
    chooser.value.set_files(HOMEWORK)
    page.locator(".jp-DirListing-item", has_text=HOMEWORK.name).dblclick()
    expect(page).to_have_title(re.compile("search"))
    outputs = visitor.wait_for_kernel().run_all()
    assert all_of(outputs, "error") == []
    assert printed(outputs).count("✓") == 12

    page.locator(".jp-Notebook:visible .jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Control+End")
    page.keyboard.type("  # my own words")
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty", timeout=15_000)
    visitor.open(HOMEWORK.name)
    with page.expect_download() as download:
        visitor.command("docmanager:download")
    assert download.value.suggested_filename == HOMEWORK.name
    handed_in = nbformat.read(download.value.path(), 4)
    nbformat.validate(handed_in)
    assert "# my own words" in json.dumps(handed_in)
    assert handed_in.metadata.kernelspec == SITES_KERNEL
    assert marks(handed_in) == marks(nbformat.read(HOMEWORK, 4))
