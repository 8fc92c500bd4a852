"""The front page of a built site."""

import re

import pytest
from playwright.sync_api import expect

from puzzlewidgets import match3
from puzzlewidgets.drawing.svg import scenes_svg
from tests.browser import file_host
from tests.browser.lab import board, button, status
from tests.browser.test_app import WINNABLE, open_game
from tests.browser.test_explorer import all_in_view, open_tab, shows

LAPTOP = {"width": 1366, "height": 650}
LISTEN = """window.heard = [];
new MutationObserver(() => {
    const words = document.getElementById("words")?.textContent;
    const share = document.querySelector("#waiting progress")?.position;
    if (words) heard.push([words, share]);
}).observe(document, { subtree: true, childList: true, characterData: true });"""


@pytest.fixture(scope="module")
def host(site):
    with file_host.serve(site) as serving:
        yield serving


@pytest.fixture(scope="module")
def shared_visitor(browser, host):
    opened = file_host.Visitor(browser, host, viewport=LAPTOP)
    opened.page.add_init_script(LISTEN)
    opened.open_front_page()
    opened.first_puzzle = match3.parse(board(opened.page).get_attribute("data-position"))
    opened.progress = opened.page.evaluate("heard")
    yield opened
    opened.close()


@pytest.fixture
def visitor(shared_visitor):
    open_game(shared_visitor.page, "Match-3")
    yield shared_visitor
    assert shared_visitor.errors == shared_visitor.strays == []


def test_a_build_replaces_the_earlier_site_and_nothing_else(site):
    assert (site / "week3.html").read_text() == "from before"
    assert not (site / "python/old.zip").exists()
    assert "pyodide@" in (site / "puzzlewidgets-site.txt").read_text()


def test_the_still_puzzle_comes_to_life_after_honest_progress(visitor, site):
    picture = scenes_svg([visitor.first_puzzle.scene()])
    assert picture in (site / "index.html").read_text(encoding="utf-8")
    shares = [share for words, share in visitor.progress if words.startswith("Downloading")]
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(set(shares)) > 10
    assert ["Starting Python…", -1] in visitor.progress  # which claims no amount
    expect(visitor.page.locator("#waiting")).to_have_count(0)


def test_each_game_works_and_fits_a_laptop_and_a_phone(visitor):
    page = visitor.page
    for name in "Match-3", "Kanoodle", "BlockGrid":
        open_game(page, name)
        expect(page.locator(".pw-player:visible .pw-status")).to_contain_text(WINNABLE)
        for tab in "Solution", "Enter your own", "Play":
            open_tab(page, tab)
            for size in {"width": 390, "height": 844}, LAPTOP:
                page.set_viewport_size(size)
                all_in_view(page)
        button(page, "Hint").click()
        expect(page.locator(".pw-caption:visible")).to_contain_text(re.compile("Place |Hint: "))


def test_it_follows_the_systems_dark_setting(visitor):
    page = visitor.page
    for scheme, paper, ink in ("dark", "17", "255"), ("light", "255", "0"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_css("background-color", re.compile(rf"\({paper},"))
        expect(button(page, "Hint")).to_have_css("color", re.compile(rf"\({ink},"))


def type_into(page, name, value):
    readout = page.locator(f".pw-input-{name}:visible .widget-readout")
    readout.fill(str(value))
    readout.press("Enter")


def test_a_slider_cancels_a_long_search_and_gives_a_laptops_puzzle(visitor):
    page = visitor.page
    page.get_by_text("More options").locator("visible=true").click()
    seed = int(page.get_by_label("Seed").locator("visible=true").input_value())
    # No such puzzle exists, so only the time limit would end the search for one.
    for name, value in {"colors": 2, "blocks": 7, "rows": 11, "columns": 3, "max_moves": 8}.items():
        type_into(page, name, value)
    looking = page.locator(".pw-status:visible", has_text="Looking")
    looking.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("The nearest of")).to_be_visible()
    expect(looking).to_have_count(0)

    type_into(page, "max_moves", 9)
    expect(looking).to_be_visible()
    type_into(page, "max_moves", 2)
    settings = {"blocks": 7, "colors": 2, "size": (11, 3), "min_moves": 2, "max_moves": 2}
    expected = match3.generate(seed=seed, **settings)
    expect(board(page)).to_have_attribute("data-position", str(expected), timeout=10_000)

    page.reload()
    board(page).wait_for()
    shows(page, expected)
    expect(status(page)).to_contain_text(f"{WINNABLE}2 moves")


@pytest.mark.parametrize("lost", ["numpy-", "libembed", "worker.js"])
def test_a_failed_download_is_explained_under_the_still_puzzle(browser, site, lost):
    with file_host.serve(site) as host, browser.new_page() as page:
        host.breaks = lambda path: lost in path
        page.goto(host.url)
        expect(page.get_by_text("The games could not start")).to_be_visible()
        expect(page.locator("#waiting svg")).to_be_visible()
        expect(page.locator("progress")).to_be_hidden()


def test_from_disk_it_says_that_it_needs_an_address(browser, site):
    with browser.new_page() as page:
        page.goto((site / "index.html").as_uri())
        expect(page.get_by_text("cannot run from a file")).to_be_visible()
