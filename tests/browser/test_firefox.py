"""Visits in Firefox. Playwright cannot drive Debian's, so this uses Selenium."""

import os
import shutil
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from puzzlewidgets import match3
from tests.browser import file_host, lab
from tests.browser import test_site_notebooks as notebooks
from tests.cases import THREE_MOVES
from tests.lesson.course import FIRST, folded

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")
FIND = """return [...document.querySelectorAll(arguments[0])].find((node) =>
    node.offsetWidth && node.textContent.includes(arguments[1]))"""
COPY = """addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", arguments[0]);
    event.preventDefault();
}, { once: true, capture: true })"""
PRINTED_BY = """async (code) => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const request = kernel.requestExecute({ code });
    let text = "";
    request.onIOPub = (message) => (text += message.content.text ?? "");
    await request.done;
    return text;
}"""
CODE_CELLS = """return jupyterapp.shell.currentWidget.model.sharedModel.cells
    .filter((cell) => cell.cell_type === "code").map((cell) => cell.source).join()"""


class Firefox(webdriver.Firefox):
    def call(self, function, *arguments):
        return self.execute_script(f"return ({function})(...arguments)", *arguments)

    def until(self, code, *arguments):
        return WebDriverWait(self, 120, 0.1).until(lambda _: self.execute_script(code, *arguments))

    def find(self, selector, text=""):
        return self.until(FIND, selector, text)


@contextmanager
def start_firefox(preferences):
    if not (FIREFOX and DRIVER):
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("This test needs Firefox and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    for name, value in preferences.items():
        options.set_preference(name, value)
    with Firefox(options, webdriver.FirefoxService(DRIVER)) as driver:
        driver.set_window_size(1366, 900)
        driver.set_script_timeout(240)
        yield driver


@pytest.fixture
def firefox():
    with start_firefox({}) as driver:
        yield driver


@pytest.fixture
def visitor(site):
    """Firefox on a site's front page. Its proxy refuses every other host."""
    with file_host.serve(site) as host:
        proxy = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "failover_direct": False}
        proxy |= {"http_port": host.server_port, "ssl_port": host.server_port}
        preferences = {f"network.proxy.{name}": value for name, value in proxy.items()}
        with start_firefox(preferences) as driver:
            driver.get(host.url)
            yield driver


def test_a_sites_three_games_work_and_a_seed_gives_a_laptops_puzzle(visitor):
    find = visitor.find
    find(".pw-status", "Can be won in 3 moves")
    find(".jupyter-widget-Collapse-header", "More options").click()
    seed = int(find(".pw-controls input[type=number]").get_property("value"))
    find(".pw-input-max_moves .noUi-handle").send_keys(Keys.LEFT)
    settings = {"size": (6, 7), "blocks": 32, "colors": 5, "min_moves": 2, "max_moves": 2}
    find(f"[data-position='{match3.generate(seed=seed, **settings)}']")
    for game, hint in ("Kanoodle", "Place "), ("BlockGrid", "Hint: "):
        find("[role=tab]", game).click()
        find(".pw-explorer [data-piece]")
        find(".pw-status", "Can be won in")
        find(".pw-panel button", "Hint").click()
        find(".pw-caption", hint)


def test_a_sites_lesson_runs_and_its_work_survives_a_reload(visitor):
    visitor.find("a", "Lesson 1").click()
    visitor.until(f"return ({lab.READY})()")
    visitor.call(file_host.KERNEL_ANSWERS)
    visitor.call(file_host.SHOW_EVERY_CELL)
    visitor.call(notebooks.ANSWER, folded(FIRST))
    outputs = visitor.call(file_host.RUN_ALL)
    assert notebooks.all_of(outputs, "error") == []
    assert notebooks.printed(outputs).count("✓") == FIRST.read_bytes().count(b"lesson.check_")
    visitor.find(".pw-search-view .pw-status", "Solved in")

    endless = f"{notebooks.ENDLESS}lesson.check_bfs(bfs)"
    bottomless = f"{notebooks.BOTTOMLESS}lesson.check_lines(count_lines)"
    advice = visitor.call(PRINTED_BY, f"{endless}\n{bottomless}")
    assert "did not end" in advice
    assert "The recursion never reaches" in advice

    visitor.until("return !jupyterapp.shell.currentWidget.model.dirty")
    visitor.refresh()
    visitor.until(f"return ({lab.READY})()")
    assert "queue.popleft()" in visitor.until(CODE_CELLS)


def test_paste_step_and_play_until_the_server_stops(firefox, tmp_path):
    find = firefox.find

    def control(key):
        ActionChains(firefox).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    result = match3.solve(match3.parse(THREE_MOVES))
    with lab.jupyterlab(tmp_path) as server:
        firefox.get(server.link(server.blank(lab.IMPORTS + "pw.Explorer(match3)")))
        firefox.until(f"return ({lab.READY})()")
        firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        find(".pw-status", "Solved in 4 moves").click()

        firefox.execute_script(COPY, THREE_MOVES)
        find(".pw-panel textarea").click()
        control("a")
        control("c")
        control("v")
        find(".pw-status", "Solved in 3 moves")

        find("button[aria-label=Last]").click()
        find(f"[data-position='{result.positions[-1]}']")
        ActionChains(firefox).send_keys(Keys.HOME).perform()
        find(f"[data-position='{THREE_MOVES}']")

        find(".pw-panel [role=tab]", "Play").click()
        for move in result.moves:
            spots = result.start.gesture(move).spots
            ends = [find(f".pw-surface [data-row='{r}'][data-column='{c}']") for r, c in spots]
            ActionChains(firefox).drag_and_drop(*ends).perform()
        find(".pw-status[data-kind=won]", "Solved in 3 moves")
    WebDriverWait(firefox, 10).until(
        lambda _: firefox.execute_script(FIND, ".pw-status[data-kind=stopped]", "stopped")
    )
